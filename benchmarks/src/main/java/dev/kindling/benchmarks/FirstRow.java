package dev.kindling.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that a program can do to read a row, so that its start-up time is the driver's. */
public final class FirstRow {
  private FirstRow() {}

  /** Takes the URL, and the time of this JVM's launch in epoch milliseconds. */
  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT 1")) {
      long value = rows.next() ? rows.getInt(1) : 0;
      long millis = System.currentTimeMillis() - Long.parseLong(args[1]);
      Meter.print(1, millis * 1_000_000, Meter.cpuNanos(), value);
    }
    System.exit(0);
  }
}
