package dev.kindling.tck.clients;

import static dev.kindling.tck.support.Sql.lines;
import static dev.kindling.tck.support.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.KindlingDataSource;
import dev.kindling.proto.Command;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.WriteStreamOperationStart;
import dev.kindling.tck.support.Spark;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** SQL cannot start a stream, so a hook sends those commands in place of two made-up statements. */
@Timeout(120)
class StreamingIT {
  private static final String DEFINE_TICKS = "REFRESH TABLE define_ticks";
  private static final String START_COUNTING = "REFRESH TABLE start_counting";

  private final Path checkpoint = Path.of("target", "stream-" + UUID.randomUUID()).toAbsolutePath();

  @Test
  void theSinkAndTheStateOfARunningQueryCanBeRead() throws SQLException, InterruptedException {
    assumeTrue(Spark.main().atLeast(4, 0), "The state store can be read from Spark 4.0 on");
    try (Connection connection = connect()) {
      run(connection, "SET spark.sql.shuffle.partitions=1", DEFINE_TICKS, START_COUNTING);

      // Each batch adds one to each count. After the second, the first one's state is committed.
      List<String> sink;
      do {
        Thread.sleep(200);
        sink = lines(connection, "SELECT k FROM counts WHERE n >= 2 ORDER BY k");
      } while (sink.isEmpty());
      run(
          connection,
          "CREATE TEMPORARY VIEW state USING statestore OPTIONS (path '%s', batchId 0)"
              .formatted(checkpoint));

      assertThat(sink).containsExactly("0", "1", "2");
      assertThat(lines(connection, "SELECT key.*, value.* FROM state ORDER BY 1"))
          .containsExactly("0|1", "1|1", "2|1");
      assertThat(lines(connection.getMetaData().getColumns("", "", "counts", "%"), "COLUMN_NAME"))
          .containsExactly("k", "n");
    }
  }

  @Test
  void aQueryOnAStreamFailsClearly() throws SQLException {
    try (Connection connection = connect()) {
      run(connection, DEFINE_TICKS);

      assertThatThrownBy(() -> lines(connection, "SELECT * FROM ticks"))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("streaming sources");
      assertThat(lines(connection, "SELECT 1")).containsExactly("1");
    }
  }

  private Connection connect() throws SQLException {
    KindlingDataSource source = new KindlingDataSource();
    source.setUrl(Spark.main().url());
    source.addHookFactory(connection -> this::swap);
    return source.getConnection();
  }

  private ExecutePlanRequest swap(ExecutePlanRequest request) {
    ExecutePlanRequest.Builder swapped = request.toBuilder();
    switch (request.getPlan().getRoot().getSql().getQuery()) {
      case DEFINE_TICKS -> defineTicks(swapped.getPlanBuilder().getCommandBuilder());
      case START_COUNTING -> startCounting(swapped.getPlanBuilder().getCommandBuilder());
      default -> {}
    }
    return swapped.build();
  }

  private static void defineTicks(Command.Builder command) {
    command
        .getCreateDataframeViewBuilder()
        .setName("ticks")
        .getInputBuilder()
        .getReadBuilder()
        .setIsStreaming(true)
        .getDataSourceBuilder()
        .setFormat("rate-micro-batch")
        .putOptions("rowsPerBatch", "3")
        .putOptions("numPartitions", "1");
  }

  private void startCounting(Command.Builder command) {
    WriteStreamOperationStart.Builder stream =
        command
            .getWriteStreamOperationStartBuilder()
            .setFormat("memory")
            .setQueryName("counts")
            .setOutputMode("complete")
            .setProcessingTimeInterval("1 second")
            .putOptions("checkpointLocation", checkpoint.toString());
    stream
        .getInputBuilder()
        .getSqlBuilder()
        .setQuery("SELECT value % 3 AS k, count(*) AS n FROM ticks GROUP BY 1");
  }
}
