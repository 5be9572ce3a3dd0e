package dev.kindling.tck.support;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.kindling.localspark.JavaCommand;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * Finds what a test needs beyond JDK 17. Where it is missing the test is skipped, except in CI,
 * where it fails.
 */
public final class Programs {
  private Programs() {}

  /** Finds a program on the {@code PATH} or in {@code /usr/sbin}. */
  public static Path require(String name) {
    String directories = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
    return Arrays.stream(directories.split(File.pathSeparator))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> missing(name + " is not on the PATH"));
  }

  /** Finds this JVM's home, or for another version the one in {@code JAVA<version>_HOME}. */
  public static Path javaHome(int version) {
    if (version == Runtime.version().feature()) {
      return JavaCommand.currentHome();
    }
    String variable = "JAVA" + version + "_HOME";
    return Optional.ofNullable(System.getenv(variable))
        .map(Path::of)
        .orElseGet(() -> missing("Java " + version + " is needed: set " + variable));
  }

  private static Path missing(String message) {
    if (System.getenv("CI") != null) {
      throw new AssertionError(message);
    }
    return abort(message);
  }
}
