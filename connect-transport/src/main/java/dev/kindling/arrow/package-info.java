/** Reads Arrow IPC batches in place, and writes them from plain Java values. */
package dev.kindling.arrow;
