/** Lists what Spark's catalogs hold as JDBC's rows, and writes names and text as Spark's SQL. */
package dev.kindling.metadata;
