/** What {@link java.sql.DatabaseMetaData} tells of real catalogs. */
package dev.kindling.tck.metadata;
