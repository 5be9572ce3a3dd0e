/** The driver's {@link java.sql.DatabaseMetaData}. */
package dev.kindling.catalog;
