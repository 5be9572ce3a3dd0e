package dev.kindling.transport;

/** What running a plan may do, which decides how a failure in the middle of it is reported. */
public enum Effect {
  /** Changes nothing outside the session. */
  READ,
  /** Clears session configuration, and with it the mark by which Spark 3.5 is checked. */
  RESET,
  /** May change stored data or the catalog. */
  WRITE
}
