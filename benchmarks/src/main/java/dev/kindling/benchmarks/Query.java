package dev.kindling.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a query some number of times, and reads all of each result. */
record Query(String sql, Getter getter, int times) implements Work.WithFloor {
  @Override
  public void prepare(Tables tables) throws Exception {
    if (sql.endsWith(Tables.LINEITEM)) {
      tables.createLineitem();
    }
  }

  @Override
  public long run(Target target, Values values) throws SQLException {
    for (int i = 0; i < times; i++) {
      try (Statement statement = target.connection().createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        getter.readAll(rows, values);
      }
    }
    return times;
  }

  @Override
  public long runBare(BareClient client) {
    for (int i = 0; i < times; i++) {
      client.sql(sql);
    }
    return times;
  }
}
