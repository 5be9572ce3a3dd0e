package dev.kindling.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes samples of one client on one job, from the JVM or JVMs that it starts. */
final class Runner implements AutoCloseable {
  private final ProcessBuilder command;
  private final boolean cold;
  private @Nullable Process worker;

  Runner(Testbed testbed, Client client, Job job, double scale)
      throws IOException, InterruptedException {
    cold = job.conditions() == Job.Conditions.COLD;
    String address = testbed.address(client, job.conditions(), job.property());
    command =
        cold
            ? testbed.jvm(client, FirstRow.class, address)
            : testbed.jvm(
                client, Worker.class, client.name(), address, job.name(), Double.toString(scale));
  }

  /** Throws {@link IOException}, with the client's own words, if the client cannot do the job. */
  Sample sample() throws IOException {
    if (cold) {
      return launch();
    }
    Process process = worker();
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    return read(process);
  }

  /** Times a new JVM from its launch. */
  Sample launch(String... jvmOptions) throws IOException {
    List<String> timed = new ArrayList<>(command.command());
    timed.addAll(1, List.of(jvmOptions));
    timed.add(Long.toString(System.currentTimeMillis()));
    return read(
        new ProcessBuilder(timed).redirectError(command.redirectError()).start().onExit().join());
  }

  ProcessHandle jvm() throws IOException {
    return worker().toHandle();
  }

  private Process worker() throws IOException {
    if (worker == null) {
      worker = command.start();
    }
    return worker;
  }

  private Sample read(Process process) throws IOException {
    String line = process.inputReader().readLine();
    if (line == null || !line.matches("[-\\d ]+")) {
      throw new IOException(line == null ? "see " + command.redirectError().file() : line);
    }
    return Sample.parse(line);
  }

  @Override
  public void close() throws IOException {
    if (worker != null) {
      worker.getOutputStream().close();
      worker.onExit().join();
    }
  }
}
