/** Real JDBC clients, and replays of those that the build cannot fetch. */
package dev.kindling.tck.clients;
