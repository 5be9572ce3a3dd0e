package dev.kindling.tck.faults;

import static dev.kindling.tck.support.Eventually.eventually;
import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.readInOrder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.localspark.LocalSpark;
import dev.kindling.localspark.Relay;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IdleReaderIT {
  private static final int ROWS = 2_000_000;
  private static final String QUERY = "SELECT id FROM range(" + ROWS + ")";

  static List<Spark> servers() {
    return List.of(Spark.main(), Spark.legacy());
  }

  private static ResultSet readTwoHundred(Connection connection) throws SQLException {
    ResultSet rows = connection.createStatement().executeQuery(QUERY);
    skip(rows, 200);
    return rows;
  }

  private static void skip(ResultSet rows, int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      rows.next();
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void readersThatPauseOrDawdleOutlastTheServersDetachedTimeout(Spark spark) throws Exception {
    try (LocalSpark server =
            spark
                .privateCopy()
                .conf("spark.connect.execute.reattachable.senderMaxStreamDuration", "1s")
                .conf("spark.connect.execute.manager.detachedTimeout", "4s")
                .conf("spark.connect.execute.manager.maintenanceInterval", "200ms")
                .start();
        Relay relay = new Relay(server.port());
        Connection connection = DriverManager.getConnection(spark.urlThrough(relay.port(), ""))) {
      ResultSet paused = readTwoHundred(connection);
      ResultSet dawdling = readTwoHundred(connection);
      for (int i = 0; i < 16; i++) {
        Thread.sleep(500);
        skip(dawdling, 10_000);
        if (i == 4) {
          relay.cut();
        }
      }
      assertThat(readInOrder(paused, 200)).isEqualTo(ROWS);
      assertThat(readInOrder(dawdling, 160_200)).isEqualTo(ROWS);
    }
  }

  @Test
  void theUpkeepKeepsThePlaceInBatchesThatSparkFourZeroCannotCut() throws Exception {
    try (LocalSpark server =
            Spark.version("4.0.1")
                .privateCopy()
                .conf("spark.connect.execute.manager.detachedTimeout", "3s")
                .start();
        Connection connection = DriverManager.getConnection(server.url())) {
      ResultSet rows =
          connection
              .createStatement()
              .executeQuery("SELECT id, lpad(id, 1200, 'x') FROM range(0, 63000, 1, 3)");
      skip(rows, 200);
      Thread.sleep(4000);
      assertThat(readInOrder(rows, 200)).isEqualTo(63_000);
    }
  }

  @Test
  void idleResultTimeoutFreesTheServer() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect("idle_result_timeout=500ms")) {
      ResultSet small =
          connection.createStatement().executeQuery("SELECT id FROM range(0, 10000, 1, 1)");
      ResultSet rows = readTwoHundred(connection);
      eventually("the server forgets it", () -> tap.serverHasForgotten(tap.lastExecution()));
      assertFails("24000", () -> readInOrder(rows, 200))
          .hasMessageContaining("idle_result_timeout=500ms");
      assertThat(readInOrder(small, 0)).as("a result that had arrived whole").isEqualTo(10_000);
    }
  }
}
