package dev.kindling.tck.packaging;

import dev.kindling.ExecuteHook;
import dev.kindling.KindlingConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/**
 * A Java 8 program that reaches each library in the jar, since shading may drop a class that is
 * loaded by name, and any library may print a warning.
 */
public final class Tour implements ExecuteHook.Factory {
  static final String EXPECTED = "1|[\"a\",null]|2.50|2024-02-29|42P01|hooked";

  private static volatile String lastPlan = "";

  public static void main(String[] args) throws SQLException {
    StringJoiner seen = new StringJoiner("|");
    try (Connection connection =
            DriverManager.getConnection(args[0] + ";hooks=" + Tour.class.getName());
        Statement statement = connection.createStatement()) {
      try (ResultSet rows =
          statement.executeQuery("SELECT 1, array('a', NULL), 2.50, DATE'2024-02-29'")) {
        rows.next();
        for (int i = 1; i <= 4; i++) {
          seen.add(rows.getString(i));
        }
      }
      try {
        statement.execute("SELECT * FROM no_such_table");
      } catch (SQLException e) {
        seen.add(e.getSQLState());
      }
      seen.add(lastPlan.contains("no_such_table") ? "hooked" : lastPlan);
    }
    System.out.print(seen);
  }

  @Override
  public ExecuteHook create(KindlingConnection connection) {
    return request -> {
      // Printing a message needs protobuf's descriptors, which the driver itself avoids.
      lastPlan = request.getPlan().toString();
      return request;
    };
  }
}
