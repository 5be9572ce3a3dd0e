package dev.kindling.tck.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tck.support.Spark;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Runs the one-row queries that the tests of values are made of. */
final class Selects {
  static final String SERVERS = "dev.kindling.tck.values.Selects#servers";
  static final String TIME_TYPE = "spark.sql.timeType.enabled=true";

  private Selects() {}

  /** The result of {@code SELECT expressions}, on its first row. It closes with the connection. */
  static ResultSet row(Connection connection, String expressions) throws SQLException {
    ResultSet row = connection.createStatement().executeQuery("SELECT " + expressions);
    assertThat(row.next()).isTrue();
    return row;
  }

  static List<Spark> servers() {
    return List.of(Spark.main(), Spark.legacy());
  }
}
