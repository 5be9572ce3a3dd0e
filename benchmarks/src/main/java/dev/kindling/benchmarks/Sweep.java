package dev.kindling.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Locale;

/** Times many of Kindling's paths against each other, in a JVM that prints its own table. */
enum Sweep {
  GETTERS(GetterSweep.class, "Every type through every getter, by index and by label"),
  SETTERS(SetterSweep.class, "Every setter, in a batch");

  private static final int ROWS = 20_000;

  final String title;
  private final Class<?> main;

  Sweep(Class<?> main, String title) {
    this.main = main;
    this.title = title;
  }

  String jobName() {
    return name().toLowerCase(Locale.ROOT);
  }

  String run(Testbed testbed, Jobs jobs) throws IOException, InterruptedException {
    String url = testbed.address(Client.KINDLING, Job.Conditions.WARM, "");
    ProcessBuilder command =
        testbed.jvm(Client.KINDLING, main, url, Integer.toString(jobs.scaled(ROWS)));
    Process process = command.start();
    String table = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(jobName() + " failed: see " + command.redirectError().file());
    }
    return table;
  }
}
