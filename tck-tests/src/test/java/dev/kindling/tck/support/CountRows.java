package dev.kindling.tck.support;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Takes a URL and a query whose first column counts up from zero, and prints how far it does. */
public final class CountRows {
  private CountRows() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      ResultSet rows = connection.createStatement().executeQuery(args[1]);
      long count = 0;
      while (rows.next() && rows.getLong(1) == count) {
        count++;
      }
      System.out.println(count + " rows in order");
    }
  }
}
