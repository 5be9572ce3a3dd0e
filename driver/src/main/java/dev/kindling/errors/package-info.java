/** Builds every {@link java.sql.SQLException} that the driver throws. */
package dev.kindling.errors;
