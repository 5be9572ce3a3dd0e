package dev.kindling.benchmarks;

/** A row of the results: some work, and the conditions that it runs under. */
record Job(String name, String title, Work work, Conditions conditions) {
  boolean hasFloor() {
    return work instanceof Work.WithFloor
        && (conditions == Conditions.WARM || conditions == Conditions.SLOW_LINK);
  }

  enum Conditions {
    /** A warm JVM with an open connection, over loopback. */
    WARM,
    /** The same through a relay with 30 ms for a round trip and 100 Mbit/s. */
    SLOW_LINK,
    /** The slow link, on which Kindling asks for zstd. */
    SLOW_LINK_ZSTD,
    /** As {@link #WARM}, on a server whose catalog is a Hive metastore. */
    METASTORE,
    /** A new JVM for each sample, timed from its launch. */
    COLD
  }
}
