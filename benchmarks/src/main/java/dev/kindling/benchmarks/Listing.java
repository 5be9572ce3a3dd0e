package dev.kindling.benchmarks;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Lists a schema of many tables. */
enum Listing implements Work {
  TABLES,
  COLUMNS;

  @Override
  public void prepare(Tables tables) {
    tables.createManyTables();
  }

  @Override
  public long run(Target target, Values values) throws SQLException {
    DatabaseMetaData meta = target.connection().getMetaData();
    List<String> names = new ArrayList<>();
    try (ResultSet rows =
        this == TABLES
            ? meta.getTables(null, Tables.MANY, "%", null)
            : meta.getColumns(null, Tables.MANY, "%", "%")) {
      while (rows.next()) {
        names.add(rows.getString(3) + (this == TABLES ? "" : "." + rows.getString(4)));
      }
    }
    // Not every driver keeps to JDBC's order.
    names.stream().sorted().forEach(values::addObject);
    return 1;
  }
}
