package dev.kindling.transport;

/** What running a plan may do, which decides how a failure in the middle of it is reported. */
public enum Effect {
  /** Changes nothing outside the session. */
  READ,
  /** May change stored data or the catalog. */
  WRITE
}
