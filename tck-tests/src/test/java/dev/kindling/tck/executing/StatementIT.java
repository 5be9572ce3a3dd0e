package dev.kindling.tck.executing;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.readInOrder;
import static dev.kindling.tck.support.Queries.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.KindlingStatement;
import dev.kindling.QueryProgress;
import dev.kindling.tck.support.Background;
import dev.kindling.tck.support.SlowJob;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatementIT {
  static List<Spark> servers() {
    return List.of(Spark.main(), Spark.legacy());
  }

  @ParameterizedTest
  @MethodSource("servers")
  void givesAResultSetOrAnUpdateCountAndThenNoMore(Spark spark) throws SQLException {
    try (Connection connection = spark.connectInNewSchema();
        Statement statement = connection.createStatement()) {
      statement.setFetchSize(500);
      for (String command :
          List.of(
              "-- why\nCREATE TABLE t (a INT) USING parquet",
              "/* a /* b */ */ WITH x AS (SELECT 1) INSERT INTO t SELECT * FROM x",
              "FROM t INSERT INTO t SELECT a",
              "CREATE TEMPORARY VIEW v AS SELECT 1;")) {
        assertThat(statement.execute(command)).as(command).isFalse();
        assertThat(statement.getResultSet()).isNull();
        assertThat(statement.getUpdateCount()).as(command).isNotNegative();
        assertNoMoreResults(statement);
      }
      for (String query :
          List.of(
              "-- why\n(SELECT 1)",
              "WITH x AS (SELECT 1) SELECT * FROM x WHERE false",
              "\uFEFFVALUES (1)",
              spark.atLeast(4, 0) ? "SELECT * EXCEPT (id) FROM range(3)" : "TABLE t",
              "show tables",
              "DESCRIBE t",
              "EXPLAIN INSERT INTO t VALUES (1)",
              "SET my.key=1")) {
        assertThat(statement.execute(query)).as(query).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        ResultSet rows = statement.getResultSet();
        assertThat(rows.getStatement()).isSameAs(statement);
        assertNoMoreResults(statement);
        assertThat(rows.isClosed()).isTrue();
      }
      assertThat(statement.executeUpdate("USE default")).isZero();
    }
  }

  private static void assertNoMoreResults(Statement statement) throws SQLException {
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(statement.getResultSet()).isNull();
  }

  @ParameterizedTest
  @MethodSource("servers")
  void maxRowsLimitsAQueryOnTheServerAndACommandInTheClient(Spark spark) throws SQLException {
    try (Connection connection = spark.connectInNewSchema();
        Statement statement = connection.createStatement()) {
      statement.setMaxRows(50);
      String failsLater =
          "SELECT id, assert_true(id % 50000000 < 100000) FROM range(0, 200000000, 1, 4)";
      assertThat(readInOrder(statement.executeQuery(failsLater), 0)).isEqualTo(50);

      statement.setMaxRows(1);
      statement.execute("CREATE TABLE t USING parquet AS SELECT id, id b FROM range(5)");
      ResultSet columns = statement.executeQuery("DESCRIBE t");
      assertThat(columns.next()).isTrue();
      assertThat(columns.next()).isFalse();

      statement.setMaxRows(0);
      assertThat(readInOrder(statement.executeQuery("SELECT id FROM t ORDER BY id"), 0))
          .isEqualTo(5);
    }
  }

  @Test
  void closesOnCompletionButNotForTheNextExecution() throws SQLException {
    try (Connection connection = Spark.main().connect()) {
      Statement statement = connection.createStatement();
      statement.closeOnCompletion();
      ResultSet first = statement.executeQuery("SELECT 1");
      ResultSet second = statement.executeQuery("SELECT 2");
      assertThat(first.isClosed()).isTrue();
      assertThat(statement.isClosed()).isFalse();
      second.close();
      assertThat(statement.isClosed()).isTrue();
      assertFails("HY010", () -> statement.execute("SELECT 1"));

      Statement looping = connection.createStatement();
      looping.closeOnCompletion();
      looping.execute("SELECT 1");
      assertThat(looping.getMoreResults()).isFalse();
      assertThat(looping.isClosed()).isTrue();
    }
  }

  @Test
  void closingTheConnectionClosesItsResults() throws SQLException {
    Connection connection = Spark.main().connect();
    ResultSet rows = connection.createStatement().executeQuery("SELECT id FROM range(5)");
    assertThat(rows.next()).isTrue();
    connection.close();
    assertThat(rows.isClosed()).isTrue();
    assertThat(catchThrowable(rows::next)).isInstanceOf(SQLException.class);
  }

  @Test
  void aConnectionRunsManyStatementsAtOnce() throws Exception {
    SlowJob job = new SlowJob(Spark.main());
    try (Connection connection = Spark.main().connect();
        Statement slow = connection.createStatement()) {
      Background<Boolean> blocked = Background.start(() -> slow.execute(job.sql()));
      job.awaitRunning();
      ResultSet unread = connection.createStatement().executeQuery("SELECT id FROM range(3000000)");
      List<Background<Long>> readers =
          IntStream.range(0, 8)
              .mapToObj(
                  i ->
                      Background.start(
                          () -> readInOrder(connection, "SELECT id FROM range(50000)")))
              .toList();
      for (Background<Long> reader : readers) {
        assertThat(reader.join()).isEqualTo(50_000);
      }
      assertThat(readInOrder(unread, 0)).isEqualTo(3_000_000);
      assertThat(blocked.isDone()).isFalse();
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void quotesTextAndNamesAsSparkReadsThem(Spark spark) throws SQLException {
    try (Connection connection = spark.connect();
        Statement statement = connection.createStatement()) {
      for (String value : List.of("m\\'n", "it's", "${env:HOME}", "")) {
        assertThat(text(connection, "SELECT " + statement.enquoteLiteral(value))).isEqualTo(value);
      }
      String name = statement.enquoteIdentifier("u`v", false);
      assertThat(statement.executeQuery("SELECT 1 AS " + name).getMetaData().getColumnLabel(1))
          .isEqualTo("u`v");
      assertThat(statement.enquoteIdentifier(name, true)).isEqualTo(name);
      assertThat(statement.enquoteIdentifier("plain", false)).isEqualTo("plain");
    }
  }

  @Test
  void reportsItsOperationAndItsProgress() throws Exception {
    assumeTrue(Spark.main().atLeast(4, 0), "Spark 3.5 reports no progress");
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect("spark.connect.progress.reportInterval=100ms");
        KindlingStatement statement =
            connection.createStatement().unwrap(KindlingStatement.class)) {
      assertThat(statement.getOperationId()).isNull();
      List<QueryProgress> reports = new ArrayList<>();
      statement.setProgressListener(reports::add);
      statement.execute(new SlowJob(Spark.main()).sql(1000));
      assertThat(statement.getOperationId()).isEqualTo(tap.lastExecution().getOperationId());
      assertThat(reports)
          .anyMatch(
              p ->
                  p.stages() == 1
                      && p.tasks() == 1
                      && p.runningTasks() == 1
                      && p.completedTasks() == 0);
    }
  }

  @Test
  void progressCountsFinishedStagesAndBytesRead() throws Exception {
    assumeTrue(Spark.main().atLeast(4, 0), "Spark 3.5 reports no progress");
    try (Connection connection =
            Spark.main().connectInNewSchema("spark.connect.progress.reportInterval=100ms");
        KindlingStatement statement =
            connection.createStatement().unwrap(KindlingStatement.class)) {
      statement.execute("CREATE TABLE t USING parquet AS SELECT id FROM range(1000)");
      List<QueryProgress> reports = new ArrayList<>();
      statement.setProgressListener(reports::add);

      statement.execute("SELECT java_method('java.lang.Thread', 'sleep', max(id)) FROM t");

      assertThat(reports)
          .anyMatch(p -> p.stages() > 1 && p.completedStages() == 1 && p.completedTasks() > 0)
          .anyMatch(p -> p.bytesRead() > 0);
    }
  }
}
