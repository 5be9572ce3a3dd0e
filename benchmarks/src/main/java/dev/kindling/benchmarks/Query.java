package dev.kindling.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a query and reads all of its result. */
record Query(String sql, Getter getter) implements Work.WithFloor {
  @Override
  public void prepare(Tables tables) throws Exception {
    if (sql.endsWith(Tables.LINEITEM)) {
      tables.createLineitem();
    }
  }

  @Override
  public long run(Target target, Values values) throws SQLException {
    try (Statement statement = target.connection().createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      getter.readAll(rows, values);
    }
    return 1;
  }

  @Override
  public long runBare(BareClient client) {
    client.sql(sql);
    return 1;
  }
}
