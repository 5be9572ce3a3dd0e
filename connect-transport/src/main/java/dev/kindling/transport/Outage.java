package dev.kindling.transport;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides, while a reader waits for one response, whether another stream is worth opening. */
final class Outage {
  /** A stream that ends empty sooner than this did not wait for the job. */
  private static final Duration SHORTEST_WAIT = Duration.ofMillis(250);

  /** Longer than a gateway takes to find that Spark is down, shorter than its idle timeout. */
  private static final Duration SHORTEST_IDLE_CUT = Duration.ofMillis(900);

  private final Link link;
  private long lastSignOfLife = System.nanoTime();
  private Backoff backoff;

  Outage(Link link) {
    this.link = link;
    this.backoff = new Backoff(link.options());
  }

  /**
   * The pause before the next stream, or null to give up.
   *
   * @param planWasLost whether the server said that it never got the plan
   */
  @Nullable Duration pauseAfter(CallEnd end, boolean planWasLost) {
    Call call = end.call;
    if (end.status.isOk() && (call.gaveMessage() || call.olderThan(SHORTEST_WAIT))) {
      lastSignOfLife = System.nanoTime();
      backoff = new Backoff(link.options());
      return Duration.ZERO;
    }
    if (end.missedDeadline() && !call.gaveMessage()) {
      link.replaceSocket();
    }
    if (Durations.passed(link.options().reattachTimeout, lastSignOfLife)) {
      return null;
    }
    if (end.missedDeadline()) {
      return Duration.ZERO;
    }
    if (end.status.isOk() || planWasLost || end.is("INVALID_HANDLE.OPERATION_ALREADY_EXISTS")) {
      return backoff.next();
    }
    if (end.isTransient() && call.reachedPeer() && call.olderThan(SHORTEST_IDLE_CUT)) {
      // A gateway that cuts silent streams must not use up the retries of a long, silent job.
      backoff = new Backoff(link.options());
    }
    return backoff.after(end);
  }
}
