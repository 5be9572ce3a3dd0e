package dev.kindling.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes samples of one client on one job, from the JVM or JVMs that it starts. */
final class Runner implements AutoCloseable {
  private final ProcessBuilder command;
  private final boolean cold;
  private @Nullable Process process;

  Runner(Testbed testbed, Client client, Job job, double scale)
      throws IOException, InterruptedException {
    cold = job.conditions() == Job.Conditions.COLD;
    command = testbed.jvm(client, cold ? FirstRow.class : Worker.class);
    String address = testbed.address(client, job);
    command
        .command()
        .addAll(
            cold
                ? List.of(address)
                : List.of(client.name(), address, job.name(), Double.toString(scale)));
  }

  /** Throws {@link IOException}, with the client's own words, if the client cannot do the job. */
  Sample sample() throws IOException {
    if (cold) {
      List<String> timed = new ArrayList<>(command.command());
      timed.add(Long.toString(System.currentTimeMillis()));
      process = new ProcessBuilder(timed).redirectError(command.redirectError()).start();
      process.onExit().join();
    } else {
      if (process == null) {
        process = command.start();
      }
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
    }
    String line = process.inputReader().readLine();
    if (line == null || !line.matches("[-\\d ]+")) {
      throw new IOException(line == null ? "see " + command.redirectError().file() : line);
    }
    return Sample.parse(line);
  }

  @Override
  public void close() throws IOException {
    if (process != null) {
      process.getOutputStream().close();
      process.onExit().join();
    }
  }
}
