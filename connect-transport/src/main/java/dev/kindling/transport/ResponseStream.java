package dev.kindling.transport;

import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.ExecutePlanResponse;
import dev.kindling.proto.ReattachExecuteRequest;
import dev.kindling.transport.SparkException.Kind;
import dev.kindling.transport.UnaryCalls.Retry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The responses of one operation, in order and each once, over as many gRPC calls as it takes.
 *
 * <p>One thread reads. Any thread may {@link #stop} the stream, and the timer calls {@link #tend}.
 * State changes under the monitor; the reader waits outside it.
 */
final class ResponseStream implements Held {
  private static final Logger LOG = LoggerFactory.getLogger(ResponseStream.class);

  /** Enough for the responses that follow the last batch. */
  private static final int READ_AHEAD_BYTES = 64 << 10;

  private final ExecutePlanRequest request;
  private final Effect effect;
  private final Link link;
  private final UnaryCalls calls;
  private final Identity identity;
  private final SessionConfig config;
  private final Releases releases;
  private final ReaderPace pace = new ReaderPace();

  /** Received, and not yet read. They are never dropped: the server may not have them any more. */
  private final Queue<ExecutePlanResponse> received = new ArrayDeque<>();

  private long receivedBytes;
  private Call call;
  private boolean requested;
  private @Nullable String lastResponseId;
  private boolean complete;

  /** An earlier call may have brought the plan to the server. */
  private boolean mayHaveStarted;

  /** The plan left twice, so a copy may yet arrive from a socket that was given up. */
  private boolean sentTwice;

  private @Nullable SparkException stopped;
  private @Nullable CompletableFuture<?> wakeUp;

  /** Sends the plan. */
  ResponseStream(
      ExecutePlanRequest request,
      Effect effect,
      Link link,
      UnaryCalls calls,
      Identity identity,
      SessionConfig config) {
    this.request = request;
    this.effect = effect;
    this.link = link;
    this.calls = calls;
    this.identity = identity;
    this.config = config;
    this.releases = new Releases(request.getOperationId(), link, calls, identity);
    this.call = link.start(Rpc.EXECUTE, request);
    requestOne();
  }

  String operationId() {
    return request.getOperationId();
  }

  @Override
  public CompletableFuture<?> released() {
    return releases.done();
  }

  /** The next response. The last is {@code ResultComplete}; any other end is an exception. */
  ExecutePlanResponse next(Patience patience) throws SparkException {
    pace.enter();
    try {
      Outage outage = new Outage(link);
      while (true) {
        Call current;
        synchronized (this) {
          ExecutePlanResponse response = poll();
          if (response != null) {
            return response;
          }
          current = call;
        }
        CallEnd end = current.drainedEnd();
        if (end == null) {
          patience.await(wakeable(current.news()));
          pace.caughtUp();
        } else {
          resume(end, outage, patience);
        }
      }
    } catch (SparkException e) {
      throw stop(e);
    } finally {
      pace.leave();
    }
  }

  private @Nullable ExecutePlanResponse poll() throws SparkException {
    if (stopped != null) {
      throw stopped;
    }
    if (received.isEmpty()) {
      receivedBytes = 0;
      requestOne();
      receive();
    }
    ExecutePlanResponse response = received.poll();
    if (response != null && !complete) {
      releases.until(response.getResponseId());
      requestOne(); // The next one arrives while this one is read.
    }
    return response;
  }

  private void requestOne() {
    if (!requested) {
      requested = true;
      call.request();
    }
  }

  /** Takes the message that the call has ready, and returns whether there was one. */
  private boolean receive() throws SparkException {
    byte[] message = call.poll();
    if (message == null) {
      return false;
    }
    receivedBytes += message.length;
    requested = false;
    pace.received(message.length);
    ExecutePlanResponse response = Wire.decode(message, ExecutePlanResponse.parser());
    received.add(response);
    lastResponseId = response.getResponseId();
    mayHaveStarted = true;
    if (response.hasResultComplete()) {
      complete = true;
      call.request(); // Lets the call end by itself.
      release();
    }
    return true;
  }

  /** Goes on after a call that ended short of {@code ResultComplete}, or throws. */
  private void resume(CallEnd end, Outage outage, Patience patience) throws SparkException {
    LOG.debug("A stream of operation {} ended with {}", operationId(), end.status.getCode());
    boolean wasPlan = end.call.rpc() == Rpc.EXECUTE;
    boolean resend;
    synchronized (this) {
      mayHaveStarted |= wasPlan && end.leavesDoubt();
      resend = !mayHaveStarted || (end.is("INVALID_HANDLE.OPERATION_NOT_FOUND") && !seenAny());
    }
    Duration pause = outage.pauseAfter(end, resend && !wasPlan);
    if (pause == null) {
      throw giveUp(end, patience);
    }
    patience.pause(pause, wakeable(new CompletableFuture<>()));
    if (resend && !identity.isCheckedByServer()) {
      patience.await(wakeable(config.verify(Retry.PATIENT)));
    }
    reopen(resend);
  }

  private boolean seenAny() {
    return lastResponseId != null;
  }

  private SparkException giveUp(CallEnd end, Patience patience) throws SparkException {
    if (end.status.isOk()) {
      return new SparkException(
          Kind.RESULT_LOST, "The server keeps ending the result's stream without completing it.");
    }
    if (end.is("INVALID_HANDLE.OPERATION_NOT_FOUND")) {
      // On 3.5 this is also how a restart looks, once any call has made the session anew.
      patience.await(wakeable(config.verify(Retry.PROMPT)));
    }
    SparkException failure = patience.await(wakeable(calls.explain(end)));
    if (!end.missedDeadline()) {
      return failure;
    }
    String limit = Durations.format(link.options().reattachTimeout);
    return new SparkException(
        Kind.TIMED_OUT,
        failure.getMessage() + " No stream has for reattach_timeout=" + limit + ".");
  }

  private synchronized void reopen(boolean resend) {
    if (stopped != null) {
      return;
    }
    if (resend) {
      sentTwice |= mayHaveStarted;
      call = link.start(Rpc.EXECUTE, request);
    } else {
      ReattachExecuteRequest.Builder reattach = identity.reattach().setOperationId(operationId());
      if (lastResponseId != null) {
        reattach.setLastResponseId(lastResponseId);
      }
      call = link.start(Rpc.REATTACH, reattach.build());
    }
    requested = false;
    pace.caughtUp();
  }

  /** Lets {@link #stop} end the reader's wait for {@code future}. */
  private synchronized <F extends CompletableFuture<?>> F wakeable(F future) {
    wakeUp = future;
    if (stopped != null) {
      future.completeExceptionally(stopped);
    }
    return future;
  }

  @Override
  public boolean lags(Duration by) {
    return !pace.isInside() && pace.behindFor(by);
  }

  /**
   * Keeps the operation alive for a reader that lags. Such a reader cannot see that the server has
   * ended its stream, after which the server would abandon the operation. A new stream, left
   * unread, prevents that.
   */
  @Override
  public synchronized void tend(Duration interval) {
    if (stopped != null || complete || pace.isInside()) {
      return;
    }
    try {
      readAhead();
      if (!complete) {
        requireReaderNotGone();
        renewIfDue(interval);
      }
    } catch (SparkException e) {
      stop(e);
    }
  }

  /** A result whose last batch has arrived then completes, and needs the server no longer. */
  private void readAhead() throws SparkException {
    while (!complete && receivedBytes < READ_AHEAD_BYTES) {
      requestOne();
      if (!receive()) {
        return;
      }
    }
  }

  private void requireReaderNotGone() throws SparkException {
    Duration limit = link.options().idleResultTimeout;
    if (pace.awayFor(limit)) {
      throw new SparkException(
          Kind.RESULT_LOST,
          "The result was released, because it was not read for idle_result_timeout="
              + Durations.format(limit)
              + ".");
    }
  }

  private void renewIfDue(Duration interval) throws SparkException {
    CallEnd end = call.end().getNow(null);
    boolean broken = end != null && (end.isTransient() || end.missedDeadline());
    boolean refused = end != null && end.refusedCredentials();
    boolean failed = end != null && !end.status.isOk() && !broken && !refused;
    if (failed || !seenAny() || !(broken || pace.behindFor(interval))) {
      return; // The reader finds a failure in its turn, after the rows before it.
    }
    TokenSource tokens = link.options().tokens;
    if (refused && tokens != null) {
      tokens.refused();
    }
    if (end == null && !call.answered()) {
      link.replaceSocket();
    }
    call.cancel();
    receive();
    if (!complete) {
      reopen(false);
    }
  }

  /**
   * Ends the stream, and the job if it still runs. Harmless once the stream is over.
   *
   * @return what the reader is to throw: the first reason given
   */
  @Override
  public synchronized SparkException stop(SparkException reason) {
    if (stopped != null) {
      return stopped;
    }
    Call last = call;
    CallEnd end = last.end().getNow(null);
    boolean inFlight = end == null;
    boolean inDoubt = !complete && (mayHaveStarted || end == null || end.leavesDoubt());
    SparkException failure = effect == Effect.WRITE && inDoubt ? reason.duringWrite() : reason;
    stopped = failure;
    received.clear();
    if (wakeUp != null) {
      wakeUp.completeExceptionally(failure);
    }
    if (complete) {
      return failure;
    }
    if (inFlight && last.rpc() == Rpc.EXECUTE && !last.answered()) {
      releases.interrupt(last, new Backoff(link.options()), () -> cancelAndRelease(last));
    } else {
      cancelAndRelease(last);
    }
    return failure;
  }

  private synchronized void cancelAndRelease(Call last) {
    last.cancel();
    if (mayHaveStarted || last.reachedPeer()) {
      release();
    } else {
      releases.none();
    }
  }

  private void release() {
    if (complete && sentTwice && effect == Effect.WRITE) {
      // Spark 3.5 and 4.0 would run a late copy of a released plan. Left alone, they know its id.
      releases.none();
    } else {
      releases.all();
    }
  }
}
