package dev.kindling.benchmarks;

import java.io.IOException;
import java.time.Duration;

/** Where the CPU time goes while Kindling does a job, on the server and in the client. */
record Profile(String server, String client) {
  static Profile take(Job job, ProcessHandle spark, Runner kindling, Duration length)
      throws IOException {
    Profiler client = new Profiler(job.name() + "-client");
    if (job.conditions() == Job.Conditions.COLD) {
      Sample launch = kindling.launch(client.jvmOption());
      return new Profile(Markdown.NONE, describe(launch.cpu(), client.summary(Phase.OF_CLIENT)));
    }
    Profiler server = new Profiler(job.name() + "-server");
    server.start(spark);
    client.start(kindling.jvm());
    Duration before = cpu(spark);
    double operations = 0;
    double clientCpu = 0;
    for (long end = System.nanoTime() + length.toNanos();
        operations == 0 || System.nanoTime() - end < 0; ) {
      Sample turn = kindling.sample();
      operations += turn.operations();
      clientCpu += turn.cpu() * turn.operations();
    }
    double serverCpu = cpu(spark).minus(before).toNanos() / 1e9;
    server.stop(spark);
    client.stop(kindling.jvm());
    return new Profile(
        describe(serverCpu / operations, server.summary(Phase.OF_SERVER)),
        describe(clientCpu / operations, client.summary(Phase.OF_CLIENT)));
  }

  private static Duration cpu(ProcessHandle process) {
    return process.info().totalCpuDuration().orElseThrow();
  }

  private static String describe(double seconds, String phases) {
    return Report.time(seconds) + ": " + phases;
  }
}
