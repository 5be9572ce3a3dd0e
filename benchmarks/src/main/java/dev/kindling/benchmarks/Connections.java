package dev.kindling.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** On each of some threads at once, opens a connection, runs a query and closes it. */
record Connections(Query query, int threads) implements Work {
  @Override
  public long run(Target target, Values values) throws Exception {
    Callable<Long> use = () -> use(target, new Values(values.checking()));
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Long> checksum : pool.invokeAll(Collections.nCopies(threads, use))) {
        values.add(checksum.get());
      }
    } finally {
      pool.shutdown();
    }
    return 1;
  }

  private long use(Target target, Values values) throws SQLException {
    try (Connection connection = DriverManager.getConnection(target.url())) {
      query.run(new Target(target.url(), connection, target.table()), values);
    }
    return values.checksum();
  }
}
