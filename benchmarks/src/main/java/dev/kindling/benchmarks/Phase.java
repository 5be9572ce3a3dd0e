package dev.kindling.benchmarks;

import java.util.List;
import java.util.regex.Pattern;

/** A part of the work, known by frames on the stack. A sample belongs to the first that matches. */
record Phase(String name, Pattern frames) {
  private static final Phase COMPILER = new Phase("JIT", "CompileBroker|Sweeper");
  private static final Phase COLLECTOR =
      new Phase("GC", "GangWorker|WorkerThread::|ConcurrentGCThread|VMThread");

  static final List<Phase> OF_SERVER =
      List.of(
          COMPILER,
          COLLECTOR,
          new Phase("metastore", "hadoop/hive|datanucleus|derby"),
          new Phase("the query", "GeneratedIterator|BufferedRowIterator|parquet"),
          new Phase("Arrow encoding", "execution/arrow|apache/arrow"),
          new Phase("class loading", "loadClass|janino"),
          new Phase("sessions", "SessionManager|SessionStateBuilder|ArtifactManager\\.<init>"),
          new Phase("commands", "execution/command"),
          new Phase("planning", "spark/sql/catalyst|QueryExecution|SparkConnectPlanner"),
          new Phase("gRPC", "grpc|Grpc|sendBatch"),
          new Phase("moving task results", "io/netty|spark/network|TaskResult|spark/serializer"),
          new Phase("jobs and tasks", "spark/(scheduler|executor|status|rdd|rpc|SparkContext)"));

  static final List<Phase> OF_CLIENT =
      List.of(
          COMPILER,
          COLLECTOR,
          new Phase("TLS set-up", "SSLContext|sun/security/ssl"),
          new Phase("class loading", "loadClass|linkCallSite|link_class"),
          new Phase("gRPC", "shaded/(grpc|okio)"),
          new Phase("messages", "kindling/(transport|proto)"),
          new Phase("listings", "kindling/metadata"),
          new Phase("values", "kindling/(results|values|arrow|parameters|benchmarks/Getter)"));

  private Phase(String name, String frames) {
    this(name, Pattern.compile(frames));
  }

  static String of(String stack, List<Phase> phases) {
    return phases.stream()
        .filter(phase -> phase.frames.matcher(stack).find())
        .map(Phase::name)
        .findFirst()
        .orElse("other");
  }
}
