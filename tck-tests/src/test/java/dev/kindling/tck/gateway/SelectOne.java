package dev.kindling.tck.gateway;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;

/** Takes a URL and {@code key=value} properties, and prints 1 or the failure. Runs on Java 8. */
public final class SelectOne {
  private SelectOne() {}

  public static void main(String[] args) {
    Properties properties = new Properties();
    for (int i = 1; i < args.length; i++) {
      String[] pair = args[i].split("=", 2);
      properties.setProperty(pair[0], pair[1]);
    }
    try (Connection connection = DriverManager.getConnection(args[0], properties);
        ResultSet rows = connection.createStatement().executeQuery("SELECT 1")) {
      rows.next();
      System.out.println(rows.getInt(1));
    } catch (SQLException e) {
      System.out.println(e.getSQLState() + " " + e.getMessage());
    }
  }
}
