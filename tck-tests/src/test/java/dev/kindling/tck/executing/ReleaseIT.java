package dev.kindling.tck.executing;

import static dev.kindling.tck.support.Eventually.eventually;
import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.readInOrder;
import static dev.kindling.tck.support.Queries.text;
import static dev.kindling.tck.support.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.ReleaseExecuteRequest;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import dev.kindling.tck.support.Unchecked;
import io.grpc.Status;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReleaseIT {
  private static final String TWENTY_BATCHES = "SELECT id FROM range(0, 200000, 1, 1)";

  static List<Spark> servers() {
    return List.of(Spark.main(), Spark.legacy());
  }

  @ParameterizedTest
  @MethodSource("servers")
  void theServerForgetsAnOperationHoweverItEnds(Spark spark) throws Exception {
    try (Tap tap = new Tap(spark);
        Connection connection = tap.connect();
        Statement statement = connection.createStatement()) {
      readInOrder(statement.executeQuery(TWENTY_BATCHES), 0);
      awaitForgotten(tap);

      assertFails("42P01", () -> statement.execute("SELECT * FROM missing"));
      awaitForgotten(tap);

      ResultSet unread = statement.executeQuery(TWENTY_BATCHES);
      assertThat(tap.serverHasForgotten(tap.lastExecution())).isFalse();
      unread.close();
      awaitForgotten(tap);

      connection.createStatement().executeQuery(TWENTY_BATCHES).next();
      eventually(
          "a dropped result is released",
          () -> {
            System.gc();
            return isReleased(tap, tap.lastExecution());
          });
      awaitForgotten(tap);
    }
  }

  @Test
  void releasesFollowTheReaderAndAreCoalesced() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect()) {
      List<String> batches = new CopyOnWriteArrayList<>();
      tap.rewrite(
          response -> {
            if (response.hasArrowBatch()) {
              batches.add(response.getResponseId());
            }
            return List.of(response);
          });
      ResultSet rows = connection.createStatement().executeQuery(TWENTY_BATCHES);
      for (int i = 0; i < 95_000; i++) {
        rows.next();
      }
      eventually("the tenth batch is released", () -> releasedUntil(tap).contains(batches.get(9)));
      assertThat(releasedUntil(tap))
          .doesNotContainAnyElementsOf(batches.subList(10, batches.size()));
      assertThat(releasedUntil(tap)).doesNotContainSubsequence(batches.subList(0, 10));
      assertThat(readInOrder(rows, 95_000)).isEqualTo(200_000);
    }
  }

  @Test
  void aReleaseIsRetriedAndItsFailureIsNotTheUsers() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection connection = tap.connect()) {
      AtomicInteger attempts = new AtomicInteger();
      tap.gate(
          call ->
              call.method().equals("ReleaseExecute") && attempts.incrementAndGet() < 4
                  ? Status.UNAVAILABLE
                  : null);
      run(connection, "USE default");
      eventually("it is tried until it works", () -> attempts.get() >= 4);
      awaitForgotten(tap);

      tap.gate(call -> call.method().equals("ReleaseExecute") ? Status.DATA_LOSS : null);
      assertThat(text(connection, "SELECT 1")).isEqualTo("1");
      assertThat(connection.isValid(10)).isTrue();
    }
  }

  private static void awaitForgotten(Tap tap) throws Exception {
    ExecutePlanRequest execution = tap.lastExecution();
    eventually("it is released", () -> isReleased(tap, execution));
    eventually("the server forgets it", () -> tap.serverHasForgotten(execution));
  }

  private static boolean isReleased(Tap tap, ExecutePlanRequest execution) {
    return releases(tap).stream()
        .anyMatch(r -> r.hasReleaseAll() && r.getOperationId().equals(execution.getOperationId()));
  }

  private static List<String> releasedUntil(Tap tap) {
    return releases(tap).stream().map(r -> r.getReleaseUntil().getResponseId()).toList();
  }

  private static List<ReleaseExecuteRequest> releases(Tap tap) {
    return tap.calls("ReleaseExecute").stream()
        .map(call -> Unchecked.get(() -> ReleaseExecuteRequest.parseFrom(call.request())))
        .toList();
  }
}
