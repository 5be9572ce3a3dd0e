/** Speaks Spark Connect: sessions, reattachable executions, deadlines, retries and errors. */
package dev.kindling.transport;
