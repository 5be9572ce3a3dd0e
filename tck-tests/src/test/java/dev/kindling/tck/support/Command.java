package dev.kindling.tck.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end. */
public final class Command {
  private static final int TIMEOUT_MINUTES = 5;

  private Command() {}

  /** How a program ended and what it printed. */
  public record Result(int exitCode, String out, String err) {
    /** Asserts that the program succeeded, and gives its output without surrounding space. */
    public String output() {
      assertThat(exitCode).as("exit code, after printing:%n%s%n%s", out, err).isZero();
      return out.strip();
    }
  }

  /** Runs the command with nothing on its standard input, unless that is redirected. */
  public static Result run(ProcessBuilder command) {
    return Unchecked.get(
        () -> {
          Path out = Files.createTempFile("kindling", ".out");
          Path err = Files.createTempFile("kindling", ".err");
          Process process =
              command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
          try {
            process.getOutputStream().close();
            assertThat(process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES))
                .as("%s ends by itself", command.command())
                .isTrue();
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
          } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
          }
        });
  }
}
