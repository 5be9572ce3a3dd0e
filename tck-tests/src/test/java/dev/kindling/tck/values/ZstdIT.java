package dev.kindling.tck.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import dev.kindling.tck.support.Tap;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZstdIT {
  /** Runs, noise and repeats near and far, which take the decoder through each kind of block. */
  private static final String VARIED =
      """
      SELECT id, 7, xxhash64(id), id % 5 = 0, sha2(string(id), 256), unhex(md5(string(id % 900))),
        repeat(string(id % 11), int(id % 70)), if(id % 3 = 0, NULL, concat('customer ', id))
      FROM range(0, 20001, 1, 1)
      """;

  @ParameterizedTest
  @ValueSource(ints = {8, 25})
  void needsNoFlagAndDrawsNoWarning(int java) {
    assumeTrue(Spark.main().atLeast(4, 1));
    String url = Spark.main().url("spark.sql.execution.arrow.compression.codec=zstd");

    assertThat(Jvm.java(java).run(ReadZstd.class, url)).isEqualTo(new Command.Result(0, "999", ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 12})
  void givesTheSameRowsInFarFewerBytes(int level) throws Exception {
    assumeTrue(Spark.main().atLeast(4, 1));
    String zstd = "compression=zstd;spark.sql.execution.arrow.compression.zstd.level=" + level;
    try (Tap tap = new Tap(Spark.main());
        Connection plain = tap.connect();
        Connection compressed = tap.connect(zstd)) {
      AtomicLong bytes = new AtomicLong();
      tap.rewrite(
          response -> {
            bytes.addAndGet(response.getArrowBatch().getData().size());
            return List.of(response);
          });
      List<String> expected = Sql.lines(plain, VARIED);
      long plainBytes = bytes.getAndSet(0);

      assertThat(Sql.lines(compressed, VARIED)).isEqualTo(expected);
      assertThat(bytes.get()).isLessThan(plainBytes / 2);
    }
  }

  @Test
  void anOlderSparkSendsPlainResultsWithAWarning() throws SQLException {
    try (Connection connection = Spark.legacy().connect("compression=zstd")) {
      assertThat(connection.getWarnings().getMessage()).contains("zstd needs Spark 4.1");
      assertThat(Sql.lines(connection, "SELECT id FROM range(2)")).containsExactly("0", "1");
    }
  }
}
