package dev.kindling.tck.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A compressed result is read or clearly refused, and the JVM prints no warning of its own. */
class ZstdIT {
  @ParameterizedTest
  @CsvSource({
    "8, -Xshare:auto, 999",
    "25, --sun-misc-unsafe-memory-access=allow, 999",
    "25, -Xshare:auto, --sun-misc-unsafe-memory-access=allow"
  })
  void onEachJava(int version, String option, String printed) {
    assumeTrue(Spark.main().atLeast(4, 1));
    String url = Spark.main().url("spark.sql.execution.arrow.compression.codec=zstd");

    Command.Result result = Jvm.java(version).option(option).run(ReadZstd.class, url);

    assertThat(result.out()).contains(printed);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void theCompressionPropertyAsksOnlyWhereItCanRead() {
    Command.Result result = Jvm.java(25).run(ReadZstd.class, Spark.main().url("compression=zstd"));

    assertThat(result.output() + result.err()).isEqualTo("999");
  }
}
