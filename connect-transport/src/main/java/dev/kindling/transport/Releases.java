package dev.kindling.transport;

import dev.kindling.proto.InterruptRequest;
import dev.kindling.proto.InterruptResponse;
import dev.kindling.proto.ReleaseExecuteRequest;
import dev.kindling.proto.ReleaseExecuteResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the server, in the background, what it may forget of one operation. */
final class Releases {
  private static final Logger LOG = LoggerFactory.getLogger(Releases.class);

  /** Responses read within this time share one release, so a fast reader costs few calls. */
  private static final Duration GATHERING = Duration.ofMillis(100);

  private final String operationId;
  private final Link link;
  private final UnaryCalls calls;
  private final Identity identity;
  private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
  private @Nullable String unreleased;
  private boolean following;
  private boolean ending;

  Releases(String operationId, Link link, UnaryCalls calls, Identity identity) {
    this.operationId = operationId;
    this.link = link;
    this.calls = calls;
    this.identity = identity;
  }

  /** Completes when nothing is left to tell the server, whether or not it was heard. */
  CompletableFuture<@Nullable Void> done() {
    return done;
  }

  /** Frees the responses up to this one, soon. */
  synchronized void until(String responseId) {
    unreleased = responseId;
    if (!following) {
      following = true;
      link.threads().after(GATHERING, this::follow);
    }
  }

  private void follow() {
    String responseId;
    synchronized (this) {
      responseId = ending ? null : unreleased;
      unreleased = null;
      following = responseId != null;
    }
    if (responseId != null) {
      ReleaseExecuteRequest.Builder request = identity.releaseExecute();
      request.getReleaseUntilBuilder().setResponseId(responseId);
      send(request, () -> link.threads().after(GATHERING, this::follow));
    }
  }

  /** Frees the operation, which also stops it. */
  void all() {
    end();
    ReleaseExecuteRequest.Builder request = identity.releaseExecute();
    send(request.setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance()), this::none);
  }

  /** Leaves the operation to the server. */
  void none() {
    end();
    done.complete(null);
  }

  private synchronized void end() {
    ending = true;
  }

  /**
   * Stops an operation whose request may still be on its way. An interrupt or a release can
   * overtake it and find nothing, so this asks until the server knows the id or has answered.
   */
  void interrupt(Call request, Backoff backoff, Runnable then) {
    end();
    InterruptRequest interrupt =
        identity
            .interrupt()
            .setInterruptType(InterruptRequest.InterruptType.INTERRUPT_TYPE_OPERATION_ID)
            .setOperationId(operationId)
            .build();
    Futures.whenDone(
        calls.call(Rpc.INTERRUPT, interrupt, InterruptResponse.parser()),
        (response, failure) -> {
          boolean missed =
              response != null
                  && response.getInterruptedIdsCount() == 0
                  && !request.answered()
                  && !request.end().isDone();
          Duration pause = missed ? backoff.next() : null;
          if (pause == null) {
            link.threads().timer().execute(then);
          } else {
            link.threads().after(pause, () -> interrupt(request, backoff, then));
          }
        });
  }

  private void send(ReleaseExecuteRequest.Builder request, Runnable then) {
    if (identity.isLost()) {
      then.run();
      return;
    }
    request.setOperationId(operationId);
    Futures.whenDone(
        calls.call(Rpc.RELEASE_EXECUTE, request.build(), ReleaseExecuteResponse.parser()),
        (response, failure) -> {
          if (failure != null) {
            LOG.debug("Operation {} could not be released", operationId);
            LOG.trace("The release failed with", failure);
          }
          then.run();
        });
  }
}
