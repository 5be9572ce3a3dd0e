package dev.kindling.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.code_intelligence.jazzer.Jazzer;
import dev.kindling.arrow.ArrowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Damages sound input with Jazzer, in a JVM with a small heap. The run is short and seeded; {@code
 * -Dfuzz.runs=1000000} makes it long. Input that breaks a parser is kept in {@code target}.
 */
public class FuzzTest {
  private static FuzzTarget fuzzed;

  @ParameterizedTest
  @EnumSource
  void damagedInputIsRefusedQuicklyAndInBoundedMemory(FuzzTarget target, @TempDir Path corpus)
      throws Exception {
    for (byte[] seed : target.seeds()) {
      target.parse(seed);
      Files.write(corpus.resolve("seed" + Arrays.hashCode(seed)), seed);
    }
    Path findings = Files.createDirectories(Path.of("target", "fuzz"));

    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Jazzer.class.getName(),
                "--target_class=" + FuzzTest.class.getName(),
                "--target_args=" + target,
                "--instrumentation_includes=dev.kindling.**",
                "--instrumentation_excludes=dev.kindling.proto.**",
                "--custom_hook_includes=dev.kindling.**",
                "--reproducer_path=" + findings,
                "-artifact_prefix=" + findings.resolve(target + "-"),
                "-seed=1",
                "-timeout=20",
                "-verbosity=0",
                "-runs=" + Integer.getInteger("fuzz.runs", 10_000),
                corpus.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(jazzer.getInputStream().readAllBytes(), UTF_8);

    assertThat(jazzer.waitFor()).as(output.replaceAll("INFO: Instrumented.*\n", "")).isZero();
  }

  public static void fuzzerInitialize(String[] arguments) {
    fuzzed = FuzzTarget.valueOf(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      fuzzed.parse(input);
    } catch (SQLException | ArrowException refusal) {
      // Jazzer reports whatever else is thrown.
    }
  }
}
