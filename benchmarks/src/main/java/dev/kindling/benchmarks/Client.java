package dev.kindling.benchmarks;

import java.util.Locale;

/** A column of the results. */
enum Client {
  KINDLING("Kindling"),
  APACHE("Apache"),
  KYUUBI("Kyuubi"),
  FLOOR("Floor");

  private final String label;

  Client(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  boolean isPeer() {
    return this == APACHE || this == KYUUBI;
  }

  /** The table that this client inserts into. */
  String table() {
    return "written_by_" + name().toLowerCase(Locale.ROOT);
  }
}
