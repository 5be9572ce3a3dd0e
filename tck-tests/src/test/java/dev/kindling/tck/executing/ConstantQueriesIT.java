package dev.kindling.tck.executing;

import static dev.kindling.tck.support.Queries.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.KindlingDataSource;
import dev.kindling.localspark.LocalSpark;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries such as {@code SELECT 1} need no job, and nothing else shows it. */
class ConstantQueriesIT {
  @Test
  void areAnsweredWhileNoExecutorIsFree() throws Exception {
    try (LocalSpark server = Spark.main().privateCopy().conf("spark.master", "local[1]").start();
        Connection busy = DriverManager.getConnection(server.url());
        Connection connection = DriverManager.getConnection(server.url());
        Statement check = connection.createStatement()) {
      // The first partition's row shows that the second, which sleeps, has the one task slot.
      busy.createStatement()
          .executeQuery(
              "SELECT java_method('java.lang.Thread', 'sleep', id * 300000) FROM range(0, 2, 1, 2)");
      check.setQueryTimeout(30);

      ResultSet row = check.executeQuery("SELECT 1, current_catalog(), version()");

      assertThat(row.next()).isTrue();
      assertThat(row.getString(2)).isEqualTo("spark_catalog");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "/* ping */ select 1 AS `a b`, 'x' as FROM, NULL, true ;\n",
        "SELECT 999999999999999999, '', '--'",
        "SELECT 1; -- done",
        "SELECT current_user, current_user(), current_database(), current_schema()",
        "SELECT current_catalog(), current_timezone(), version()",
        "SELECT /*+ REPARTITION(2) */ 1",
        "SELECT /*+ REPARTITION(col1) */ 1",
        "SELECT 1\u0001",
        "SELECT 1 AS 2",
        "SELECT 1 AS é",
        "SELECT col1",
        "SELECT *",
        "SELECT \"col1\"",
        "SELECT 1 AS",
        "SELECT 1,",
        "SELECT 1 FROM",
        "SELECT 1 WHERE false",
        "SELECT 1; SELECT 2",
        "SELECT 'open",
        "SELECT 'open\\'",
        "SELECT 1 /* open",
        "SELECT 1 /*+ late */",
        "SELECT version",
        "SELECT '${spark.none}'"
      })
  void giveWhatSparkGivesForTheTextAsWritten(String sql) throws SQLException {
    for (Spark spark : List.of(Spark.main(), Spark.legacy())) {
      String url = spark.url("double_quoted_identifiers=true");
      try (Connection plain = DriverManager.getConnection(url);
          Connection asWritten = withHook(url)) {
        assertThat(outcome(plain, sql)).isEqualTo(outcome(asWritten, sql));
      }
    }
  }

  @Test
  void tellTheTimeOfEachExecution() throws Exception {
    try (Connection connection = Spark.main().connect()) {
      String sql = "SELECT current_timestamp, now(), current_date()";
      String first = text(connection, sql);
      Thread.sleep(5);
      assertThat(text(connection, sql)).isNotEqualTo(first);
    }
  }

  @Test
  void reachAHookAsWritten() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection connection = withHook(tap.url(""))) {
      text(connection, "SELECT 1");
      assertThat(tap.lastExecution().getPlan().getRoot().getSql().getQuery()).isEqualTo("SELECT 1");
    }
  }

  private static Connection withHook(String url) throws SQLException {
    KindlingDataSource source = new KindlingDataSource();
    source.setUrl(url);
    source.addHookFactory(connection -> request -> request);
    return source.getConnection();
  }

  private static List<String> outcome(Connection connection, String sql) {
    List<String> seen = new ArrayList<>();
    try (ResultSet rows = connection.createStatement().executeQuery(sql)) {
      ResultSetMetaData columns = rows.getMetaData();
      while (rows.next()) {
        seen.add("a row");
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          seen.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
          seen.add(columns.isNullable(i) + " " + rows.getString(i));
        }
      }
    } catch (SQLException e) {
      seen.add(e.getSQLState() + " " + e.getMessage().replaceAll("#\\d+", "#id"));
    }
    return seen;
  }
}
