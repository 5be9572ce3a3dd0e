/** JDBC statements. */
package dev.kindling.statement;
