package dev.kindling.tck.support;

import static dev.kindling.tck.support.Eventually.eventually;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/**
 * A query that sleeps through its rows, and shows whether it still runs: each row sets a system
 * property of the server's JVM, which another session can read.
 */
public final class SlowJob {
  private static final int MILLIS_PER_ROW = 20;

  private final Spark spark;
  private final String key = "slow.job." + UUID.randomUUID();

  public SlowJob(Spark spark) {
    this.spark = spark;
  }

  /** Runs for longer than any test waits. */
  public String sql() {
    return sql(300_000);
  }

  /** Gives one row, {@code n}, that holds {@code millis / 20}. */
  public String sql(int millis) {
    return """
        SELECT count(*) AS n FROM range(0, %d, 1, 1)
        WHERE length(concat(
          coalesce(java_method('java.lang.System', 'setProperty', '%s', string(id)), ''),
          coalesce(java_method('java.lang.Thread', 'sleep', %dL), ''))) >= 0"""
        .formatted(millis / MILLIS_PER_ROW, key, MILLIS_PER_ROW);
  }

  public void awaitRunning() throws Exception {
    try (Connection watcher = spark.connect()) {
      eventually("the job starts", () -> !row(watcher).equals("none"));
    }
  }

  public void awaitStopped() throws Exception {
    try (Connection watcher = spark.connect()) {
      eventually(
          "the job stops",
          () -> {
            String before = row(watcher);
            Thread.sleep(15L * MILLIS_PER_ROW);
            return row(watcher).equals(before);
          });
    }
  }

  private String row(Connection watcher) throws SQLException {
    return Queries.text(
        watcher, "SELECT java_method('java.lang.System', 'getProperty', '" + key + "', 'none')");
  }
}
