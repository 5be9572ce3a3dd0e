package dev.kindling.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/**
 * Runs one job on each client. They take turns in a changing order, so that the server's warming
 * up, the garbage that a client leaves there and the machine's moods fall on all alike.
 */
final class Race implements AutoCloseable {
  private static final Duration WARM_UP = Duration.ofSeconds(5);
  private static final Duration MEASUREMENT = Duration.ofSeconds(5);
  private static final int FEWEST_TURNS = 3;

  private final Testbed testbed;
  private final Job job;
  private final double scale;
  private final Map<Client, Runner> runners = new EnumMap<>(Client.class);
  private final Map<Client, Long> checksums = new EnumMap<>(Client.class);
  private final Random order = new Random(1);

  Race(Testbed testbed, Job job, double scale) {
    this.testbed = testbed;
    this.job = job;
    this.scale = scale;
  }

  /** Has the client do the job once, for its checksum. Only a peer may fail. */
  void enter(Client client) throws IOException, InterruptedException {
    Runner runner = new Runner(testbed, client, job, scale);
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

  /** The cost to each client that could do the job. */
  Map<Client, Sample> run() throws IOException {
    rounds(1, share(WARM_UP));
    Map<Client, Sample> costs = new EnumMap<>(Client.class);
    rounds(FEWEST_TURNS, share(MEASUREMENT))
        .forEach(
            (client, turns) ->
                costs.put(client, Sample.summarise(turns, checksums.getOrDefault(client, 0L))));
    return costs;
  }

  Profile profile() throws IOException {
    Runner kindling = Objects.requireNonNull(runners.get(Client.KINDLING));
    return Profile.take(job, testbed.spark().process(), kindling, share(MEASUREMENT));
  }

  /** A client leaves the rounds once it has had its turns and its time. */
  private Map<Client, List<Sample>> rounds(int fewestTurns, Duration timeEach) throws IOException {
    Map<Client, List<Sample>> samples = new EnumMap<>(Client.class);
    List<Map.Entry<Client, Runner>> racing = new ArrayList<>(runners.entrySet());
    while (!racing.isEmpty()) {
      Collections.shuffle(racing, order);
      for (Map.Entry<Client, Runner> runner : List.copyOf(racing)) {
        List<Sample> turns = samples.computeIfAbsent(runner.getKey(), client -> new ArrayList<>());
        turns.add(runner.getValue().sample());
        double seconds = turns.stream().mapToDouble(turn -> turn.wall() * turn.operations()).sum();
        if (turns.size() >= fewestTurns && seconds * 1000 >= timeEach.toMillis()) {
          racing.remove(runner);
        }
      }
    }
    return samples;
  }

  private Duration share(Duration time) {
    return Duration.ofMillis((long) (time.toMillis() * Math.min(1, scale)));
  }

  @Override
  public void close() throws IOException {
    for (Runner runner : runners.values()) {
      runner.close();
    }
  }
}
