package dev.kindling.benchmarks;

import java.sql.DriverManager;
import java.time.Duration;

/** One client's JVM for one job. It takes a turn for each byte on its standard input. */
public final class Worker {
  private static final Duration SHORTEST_TURN = Duration.ofMillis(400);

  private Worker() {}

  /** Takes the client, its URL (the floor's port), the job's name and the scale. */
  public static void main(String[] args) {
    try {
      Client client = Client.valueOf(args[0]);
      Work work = new Jobs(Double.parseDouble(args[3])).named(args[2]).work();
      if (client == Client.FLOOR) {
        BareClient bare = new BareClient(Integer.parseInt(args[1]));
        serve(values -> ((Work.WithFloor) work).runBare(bare));
      } else {
        String url = args[1];
        Work.Target target = new Work.Target(url, DriverManager.getConnection(url), client.table());
        serve(values -> work.run(target, values));
        target.connection().close();
      }
      System.exit(0);
    } catch (Exception e) {
      System.out.println(e);
      System.exit(1);
    }
  }

  private interface Run {
    long into(Values values) throws Exception;
  }

  /** Only the first run, which is never timed, pays for a checksum. */
  private static void serve(Run run) throws Exception {
    for (boolean first = true; System.in.read() >= 0; first = false) {
      Values values = new Values(first);
      Meter.measure(() -> values.checking() ? run.into(values) : takeTurn(run, values), values);
    }
  }

  /** Repeats short work, so that a fast client warms up as long as a slow one. */
  private static long takeTurn(Run run, Values values) throws Exception {
    long end = System.nanoTime() + SHORTEST_TURN.toNanos();
    long operations = 0;
    do {
      operations += run.into(values);
    } while (System.nanoTime() - end < 0);
    return operations;
  }
}
