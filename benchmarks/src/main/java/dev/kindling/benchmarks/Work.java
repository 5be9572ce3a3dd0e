package dev.kindling.benchmarks;

import java.sql.Connection;

/** What a job asks of each client. */
interface Work {
  /** What a driver works with. {@code table} is a name for its use alone. */
  record Target(String url, Connection connection, String table) {}

  /** Makes the tables that the work reads. */
  default void prepare(Tables tables) throws Exception {}

  /** Does the work, and gives the number of operations that its time is divided by. */
  long run(Target target, Values values) throws Exception;

  /** Work whose cost without any driver can be measured. */
  interface WithFloor extends Work {
    /** Has the server do the same, and gives the number of operations. */
    long runBare(BareClient client) throws Exception;
  }
}
