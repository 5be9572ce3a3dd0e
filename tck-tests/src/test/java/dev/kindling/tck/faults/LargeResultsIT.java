package dev.kindling.tck.faults;

import static dev.kindling.tck.support.Eventually.eventually;
import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.readInOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.localspark.LocalSpark;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.tck.support.CountRows;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.SlowJob;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeResultsIT {
  private static final String ON = "large_results=true";

  private static Spark spark() {
    assumeTrue(Spark.main().atLeast(4, 0), "Checkpoints came with Spark 4.0");
    return Spark.main();
  }

  @Test
  void aResultOverTheServersLimitNamesThePropertyThatFetchesIt() throws Exception {
    // The rows widen on the way, and make enough pages for checkpoints within checkpoints.
    String sorted =
        "SELECT id, lpad(id, if(id < 34000, 1, 200), 'x'), array(id) FROM range(0, 60000, 1, 3) ORDER BY id";
    try (LocalSpark server =
            spark().privateCopy().conf("spark.driver.maxResultSize", "600k").start();
        Connection plain = DriverManager.getConnection(server.url());
        Connection paging = DriverManager.getConnection(server.url() + ";" + ON)) {
      assertThatThrownBy(() -> readInOrder(plain, sorted))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining(ON);
      assertThat(readInOrder(paging, sorted)).isEqualTo(60_000);
    }
  }

  @Test
  void aResultManyTimesTheHeapPassesThroughIt() {
    int rows = Soak.size(300_000, 3_000_000);
    String sql = "SELECT id, lpad(id, 1000, 'x') FROM range(" + rows + ")";
    assertThat(Jvm.java().heap("128m").run(CountRows.class, spark().url(ON), sql).output())
        .isEqualTo(rows + " rows in order");
  }

  @Test
  void pagedResultsHaveTheQuerysOwnColumnsAndErrors() throws SQLException {
    try (Connection connection = spark().connect(ON);
        Statement statement = connection.createStatement()) {
      ResultSet twins =
          statement.executeQuery(
              "SELECT 1 AS a, 2 AS a, NULL AS `b.c`, map(1, parse_json('2')), struct(X'00')");
      assertThat(twins.getMetaData().getColumnCount()).isEqualTo(5);
      assertThat(twins.getMetaData().getColumnLabel(3)).isEqualTo("b.c");
      assertThat(twins.next()).isTrue();
      assertThat(List.of(twins.getInt(1), twins.getInt(2))).containsExactly(1, 2);
      assertThat(twins.next()).isFalse();

      assertThat(statement.executeQuery("SELECT id FROM range(0)").next()).isFalse();
      assertThat(statement.executeQuery("SHOW SCHEMAS").next()).isTrue();
      assertFails("42P01", () -> statement.executeQuery("SELECT * FROM missing"));
    }
  }

  @Test
  void theQueryRunsOnceAndItsPagesAreFreedHoweverItEnds() throws Exception {
    String sql = "SELECT id FROM range(50000)";
    try (Tap tap = new Tap(spark());
        Connection connection = tap.connect(ON)) {
      assertThat(readInOrder(connection, sql)).isEqualTo(50_000);
      assertThat(tap.executions())
          .filteredOn(request -> request.toString().contains(sql))
          .hasSize(1);
      awaitRemovals(tap, 1);
      ExecutePlanRequest page =
          tap.executions().stream()
              .filter(r -> r.getPlan().getRoot().hasDrop())
              .findFirst()
              .orElseThrow();
      eventually(
          "the server no longer has the rows",
          () ->
              !tap.send("ExecutePlan", page.toBuilder().clearOperationId().build().toByteArray())
                  .isOk());

      connection.createStatement().executeQuery(sql).close();
      awaitRemovals(tap, 2);

      connection.createStatement().executeQuery(sql).next();
      awaitRemovals(tap, 3);

      try (Connection impatient = tap.connect(ON + ";idle_result_timeout=500ms")) {
        ResultSet left = impatient.createStatement().executeQuery(sql);
        awaitRemovals(tap, 4);
        assertFails("24000", () -> readInOrder(left, 0));
      }
    }
  }

  private static void awaitRemovals(Tap tap, int count) throws Exception {
    eventually(
        "the checkpoint is removed",
        () -> {
          System.gc();
          return tap.executions().stream().filter(LargeResultsIT::isRemoval).count() == count;
        });
  }

  private static boolean isRemoval(ExecutePlanRequest request) {
    return request.getPlan().getCommand().hasRemoveCachedRemoteRelationCommand();
  }

  @Test
  void aTimeoutStopsTheQueryBeforeItsFirstPage() throws Exception {
    SlowJob job = new SlowJob(spark());
    try (Connection connection = spark().connect(ON);
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertFails("HYT00", () -> statement.execute(job.sql()));
      job.awaitStopped();
    }
  }

  @Test
  void isRefusedOnSparkThree() {
    assertFails("HYC00", () -> Spark.legacy().connect(ON)).hasMessageContaining("large_results");
  }
}
