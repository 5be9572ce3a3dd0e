/** The one {@link java.sql.ResultSet}, for query results, listings and arrays alike. */
package dev.kindling.results;
