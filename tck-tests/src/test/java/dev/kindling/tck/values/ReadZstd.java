package dev.kindling.tck.values;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints a value of a compressed result, or why it cannot be read. Runs on Java 8. */
final class ReadZstd {
  private ReadZstd() {}

  public static void main(String[] arguments) {
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        ResultSet row =
            connection.createStatement().executeQuery("SELECT repeat('z', 999) FROM range(1)")) {
      row.next();
      System.out.print(row.getString(1).length());
    } catch (SQLException e) {
      System.out.print(e.getMessage());
    }
  }
}
