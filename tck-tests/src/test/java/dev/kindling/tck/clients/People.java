package dev.kindling.tck.clients;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A schema for one client: {@code people} to read, and the empty {@code visits} to write. */
final class People implements BeforeAllCallback, AfterAllCallback {
  private Connection connection;
  private String schema;

  @Override
  public void beforeAll(ExtensionContext context) throws SQLException {
    connection = Spark.main().connectInNewSchema();
    schema = connection.getSchema();
    Sql.run(
        connection,
        """
        CREATE TABLE people (id INT COMMENT 'key', name STRING, born DATE, seen TIMESTAMP,
          score DECIMAL(5,2), tags ARRAY<STRING>, home STRUCT<city: STRING>)
        USING parquet COMMENT 'Who came'""",
        """
        INSERT INTO people VALUES
          (1, 'D\\'Arcy', DATE'1990-02-03', TIMESTAMP'2024-05-06 07:08:09', 1.50, array('a', 'b'),
            named_struct('city', 'Oslo')),
          (2, NULL, NULL, NULL, NULL, NULL, NULL)""",
        "CREATE TABLE visits (id INT, note STRING, day DATE) USING parquet");
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    connection.close();
  }

  String schema() {
    return schema;
  }

  String url() {
    return Spark.main().url() + schema;
  }

  /** What a client wrote, as this fixture's own connection sees it. */
  List<String> visits(int fromId, int toId) throws SQLException {
    Sql.run(connection, "REFRESH TABLE visits");
    return Sql.lines(
        connection,
        "SELECT * FROM visits WHERE id BETWEEN %d AND %d ORDER BY id".formatted(fromId, toId));
  }
}
