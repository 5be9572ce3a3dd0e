package dev.kindling.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a query and reads all of its result. The floor runs it as Kindling sends it. */
record Query(String sql, String asSent, Getter getter) implements Work.WithFloor {
  Query(String sql, Getter getter) {
    this(sql, sql, getter);
  }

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
    client.sql(asSent);
    return 1;
  }
}
