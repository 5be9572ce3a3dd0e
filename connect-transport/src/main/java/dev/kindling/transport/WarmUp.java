package dev.kindling.transport;

import dev.kindling.proto.AnalyzePlanRequest;
import dev.kindling.proto.ConfigRequest;
import dev.kindling.proto.DataType;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.ExecutePlanResponse;
import java.util.concurrent.Executor;

/**
 * Loads the message classes of a first query while the first connection loads gRPC. Each takes over
 * a tenth of a second in a new JVM, and neither needs the other.
 */
final class WarmUp {
  private static volatile boolean done;

  private WarmUp() {}

  static void start(Executor workers) {
    if (!done) {
      workers.execute(WarmUp::finish);
    }
  }

  /** Waits for it, so that two threads never initialise classes that refer to each other. */
  @SuppressWarnings({"CheckReturnValue", "ReturnValueIgnored"}) // Only the loading is wanted.
  static synchronized void finish() {
    if (!done) {
      AnalyzePlanRequest.newBuilder().build();
      ConfigRequest.newBuilder().build();
      ExecutePlanRequest.newBuilder().setPlan(Plans.sql("")).build().toByteArray();
      ExecutePlanResponse.newBuilder().setSchema(DataType.newBuilder()).build();
      done = true;
    }
  }
}
