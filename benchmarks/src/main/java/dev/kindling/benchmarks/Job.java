package dev.kindling.benchmarks;

/** A row of the results: some work, its conditions, and a property that Kindling has for it. */
record Job(String name, String title, Work work, Conditions conditions, String property) {
  Job(String name, String title, Work work, Conditions conditions) {
    this(name, title, work, conditions, "");
  }

  /** This job again, with Kindling set up for it. */
  Job with(String otherName, String setting) {
    return new Job(otherName, "The same with `" + setting + "`", work, conditions, setting);
  }

  boolean hasFloor() {
    return work instanceof Work.WithFloor && conditions != Conditions.COLD && property.isEmpty();
  }

  enum Conditions {
    /** A warm JVM with an open connection, over loopback. */
    WARM,
    /** The same through a relay with 30 ms for a round trip and 100 Mbit/s. */
    SLOW_LINK,
    /** As {@link #WARM}, on a server whose catalog is a Hive metastore. */
    METASTORE,
    /** A new JVM for each sample, timed from its launch. */
    COLD
  }
}
