/** The one table of what Spark's types are in JDBC's terms. */
package dev.kindling.types;
