/** Converts Spark's values to what JDBC's getters return. */
package dev.kindling.values;
