/** Reads SQL text as Spark's lexer does: its kind, its parameter markers and its JDBC escapes. */
package dev.kindling.sql;
