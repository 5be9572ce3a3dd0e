package dev.kindling.tck.support;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs statements, and reads results as lines such as {@code 1|Ann|null}. */
public final class Sql {
  private Sql() {}

  public static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  public static List<String> lines(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return lines(statement.executeQuery(query));
    }
  }

  /** Reads the named columns, or all if none is named, and closes the result. */
  public static List<String> lines(ResultSet rows, String... columns) throws SQLException {
    try (rows) {
      int count = columns.length == 0 ? rows.getMetaData().getColumnCount() : columns.length;
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 0; i < count; i++) {
          line.add(rows.getString(columns.length == 0 ? i + 1 : rows.findColumn(columns[i])));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }
}
