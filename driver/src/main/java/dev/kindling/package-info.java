/** Kindling's public API: the driver, the data source, and what they add to JDBC. */
package dev.kindling;
