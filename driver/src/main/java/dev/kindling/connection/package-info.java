/** The JDBC connection, and how one is opened. */
package dev.kindling.connection;
