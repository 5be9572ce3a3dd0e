package dev.kindling.benchmarks;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prepares a query, binds a number and a string, and reads its row. */
final class Prepared implements Work {
  @Override
  public long run(Target target, Values values) throws SQLException {
    try (PreparedStatement statement =
        target.connection().prepareStatement("SELECT ? + length(?)")) {
      statement.setInt(1, 40);
      statement.setString(2, "ab");
      try (ResultSet rows = statement.executeQuery()) {
        Getter.INT.readAll(rows, values);
      }
    }
    return 1;
  }
}
