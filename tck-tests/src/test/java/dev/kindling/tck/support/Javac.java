package dev.kindling.tck.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;

/** Compiles Java in this JVM. */
public final class Javac {
  private Javac() {}

  /** Takes the arguments of {@code javac}, and fails the test with its errors. */
  public static void run(String... arguments) {
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int status = ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments);
    assertThat(status).as("javac's exit code, after:%n%s", messages).isZero();
  }
}
