package dev.kindling;

import dev.kindling.proto.ExecutePlanRequest;
import java.sql.SQLException;

/**
 * Sees each execution of a connection before it is sent, the driver's own included, and may change
 * or refuse it. It runs on the thread that executes, and so possibly on several at once.
 */
@FunctionalInterface
public interface ExecuteHook {
  /**
   * Returns the request to pass to the next hook, or to send. The driver restores its operation id,
   * its session, and the options that let its result be resumed.
   *
   * @throws SQLException to send nothing; the caller gets this same exception
   */
  ExecutePlanRequest onExecutePlan(ExecutePlanRequest request) throws SQLException;

  /**
   * Makes the hook of one connection. A class that is named in the {@code hooks} property needs a
   * public constructor without parameters.
   */
  @FunctionalInterface
  interface Factory {
    /** Called once as the connection opens. The connection can be used, now and later. */
    ExecuteHook create(KindlingConnection connection) throws SQLException;
  }
}
