package dev.kindling.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs one job on each client. They take turns, so that the server's warming up and the machine's
 * moods fall on all alike.
 */
final class Race {
  private static final Duration WARM_UP = Duration.ofSeconds(7);
  private static final Duration MEASUREMENT = Duration.ofSeconds(8);
  private static final int FEWEST_ROUNDS = 3;

  private final Map<Client, Runner> runners = new EnumMap<>(Client.class);

  private Race() {}

  /** Gives the cost to each client that could do the job. Only a peer may fail. */
  static Result run(Testbed testbed, Job job, Set<Client> clients, double scale)
      throws IOException, InterruptedException {
    Race race = new Race();
    try {
      Map<Client, Long> checksums = new EnumMap<>(Client.class);
      for (Client client : clients) {
        if (client != Client.FLOOR || job.hasFloor()) {
          race.enter(client, new Runner(testbed, client, job, scale), checksums);
        }
      }
      race.rounds(1, share(WARM_UP, scale));
      Map<Client, Sample> costs = new EnumMap<>(Client.class);
      race.rounds(FEWEST_ROUNDS, share(MEASUREMENT, scale))
          .forEach(
              (client, samples) ->
                  costs.put(client, Sample.summarise(samples, checksums.getOrDefault(client, 0L))));
      return new Result(job, costs);
    } finally {
      for (Runner runner : race.runners.values()) {
        runner.close();
      }
    }
  }

  private void enter(Client client, Runner runner, Map<Client, Long> checksums) throws IOException {
    try {
      checksums.put(client, runner.sample().checksum());
      runners.put(client, runner);
    } catch (IOException e) {
      runner.close();
      String failure = client.label() + " cannot do this: " + e.getMessage();
      if (!client.isPeer()) {
        throw new IOException(failure, e);
      }
      System.err.println("  " + failure);
    }
  }

  private Map<Client, List<Sample>> rounds(int fewest, Duration time) throws IOException {
    Map<Client, List<Sample>> samples = new EnumMap<>(Client.class);
    Instant end = Instant.now().plus(time);
    for (int round = 0;
        !runners.isEmpty() && (round < fewest || Instant.now().isBefore(end));
        round++) {
      for (Map.Entry<Client, Runner> runner : runners.entrySet()) {
        samples
            .computeIfAbsent(runner.getKey(), client -> new ArrayList<>())
            .add(runner.getValue().sample());
      }
    }
    return samples;
  }

  private static Duration share(Duration time, double scale) {
    return Duration.ofMillis((long) (time.toMillis() * Math.min(1, scale)));
  }
}
