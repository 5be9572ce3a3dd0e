package dev.kindling.tck.metadata;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Sql.lines;
import static dev.kindling.tck.support.Sql.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import io.grpc.Status;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListingCostIT {
  @Test
  void tablesTakeTwoCommandsAndColumnsOneMoreEach() throws IOException, SQLException {
    try (Connection creator = Spark.main().connectInNewSchema();
        Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect()) {
      String schema = creator.getSchema();
      for (int i = 0; i < 25; i++) {
        run(
            creator,
            """
            CREATE TABLE t%d (v VARCHAR(3), d DECIMAL(7,3), m MAP<INT, ARRAY<STRUCT<`a b`: DATE>>>,
              i INTERVAL DAY, p INT) USING parquet PARTITIONED BY (v)"""
                .formatted(i));
      }
      DatabaseMetaData metaData = connection.getMetaData();

      tap.forget();
      assertThat(lines(metaData.getTables(Catalog.BUILT_IN, schema, "%", null))).hasSize(25);
      assertThat(commands(tap)).containsExactly("SHOW NAMESPACES", "SHOW TABLE");

      tap.forget();
      assertThat(lines(metaData.getColumns(Catalog.BUILT_IN, schema, "%", "%"))).hasSize(125);
      assertThat(commands(tap)).hasSize(2 + 25).endsWith("DESCRIBE TABLE");
      assertThat(tap.calls("AnalyzePlan")).isEmpty();

      tap.forget();
      assertThat(lines(metaData.getColumns(Catalog.BUILT_IN, schema, "t7", "%"))).hasSize(5);
      assertThat(commands(tap)).containsExactly("SHOW NAMESPACES", "SHOW TABLE", "DESCRIBE TABLE");
    }
  }

  @Test
  void withoutDetailsColumnsTakeNoCommandForEachTable() throws IOException, SQLException {
    try (Connection creator = Spark.main().connectInNewSchema();
        Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect("column_details=false")) {
      run(
          creator,
          "CREATE TABLE t (v VARCHAR(3) COMMENT 'c', d DECIMAL(7,3) DEFAULT 1) USING parquet",
          "CREATE TABLE u (`a\tb` INT) USING json");
      DatabaseMetaData metaData = connection.getMetaData();

      tap.forget();
      ResultSet columns = metaData.getColumns(Catalog.BUILT_IN, creator.getSchema(), "t", "%");
      assertThat(lines(columns, "COLUMN_NAME", "TYPE_NAME", "DECIMAL_DIGITS", "REMARKS"))
          .containsExactly("v|STRING|null|null", "d|DECIMAL|3|null");
      assertThat(commands(tap)).containsExactly("SHOW NAMESPACES", "SHOW TABLE");

      columns = metaData.getColumns(Catalog.BUILT_IN, creator.getSchema(), "u", "%");
      assertThat(lines(columns, "COLUMN_NAME")).containsExactly("a\tb");
    }
  }

  @Test
  void keysAskForTheCatalogsOnce() throws IOException, SQLException {
    assumeTrue(Spark.main().atLeast(4, 1), "Spark has keys from 4.1 on");
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect("spark.sql.catalog.lake=" + Catalog.IN_MEMORY)) {
      run(
          connection,
          "CREATE TABLE lake.s.p (id INT PRIMARY KEY)",
          "CREATE TABLE lake.s.c (a INT REFERENCES p (id), CONSTRAINT k FOREIGN KEY (a) REFERENCES p (id))");
      tap.forget();
      assertThat(lines(connection.getMetaData().getImportedKeys("lake", "s", "c"))).hasSize(2);
      assertThat(commands(tap)).containsOnlyOnce("SHOW CATALOGS");
      assertThat(tap.calls("Config")).hasSize(1);
    }
  }

  @Test
  void aListingThatFailsStopsItsOtherCalls() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect()) {
      run(
          connection,
          "CREATE TEMPORARY VIEW stop_first AS SELECT 1",
          "CREATE TEMPORARY VIEW stop_second AS SELECT 2");
      tap.gate(
          call -> {
            boolean first = new String(call.request(), UTF_8).contains("stop_first");
            Status refusal = first ? Status.UNAUTHENTICATED : Status.UNAVAILABLE;
            return call.method().equals("AnalyzePlan") ? refusal : null;
          });
      assertFails("28000", () -> connection.getMetaData().getColumns("", "", "stop%", null));

      tap.forget();
      Thread.sleep(1000);
      assertThat(tap.calls("AnalyzePlan")).as("tries beside one on its way").hasSizeLessThan(2);
    }
  }

  @Test
  void aListingBeyondOneBatchIsWhole() throws SQLException {
    try (Connection connection = Spark.legacy().connectInNewSchema()) {
      String comment = "x".repeat(1_600_000);
      for (String table : List.of("a", "b", "c")) {
        run(
            connection,
            "CREATE TABLE %s (i INT) USING parquet COMMENT '%s'".formatted(table, comment));
      }

      List<String> comments =
          lines(
              connection.getMetaData().getTables(null, connection.getSchema(), "%", null),
              "REMARKS");

      assertThat(comments)
          .extracting(String::length)
          .containsExactly(1_600_000, 1_600_000, 1_600_000);
      run(connection, "DROP SCHEMA " + connection.getSchema() + " CASCADE");
    }
  }

  /** The first two words of each SQL command. Any other plan, which may start a job, has none. */
  @SuppressWarnings("deprecation")
  private static List<String> commands(Tap tap) {
    return tap.executions().stream()
        .map(request -> request.getPlan().getCommand().getSqlCommand().getSql())
        .map(sql -> sql.replaceFirst("(\\S+ \\S+).*", "$1"))
        .toList();
  }
}
