package dev.kindling.tck.faults;

/** {@code -Dsoak} runs the fault tests at the full size that the docs promise. */
final class Soak {
  private Soak() {}

  static boolean isOn() {
    return System.getProperty("soak") != null;
  }

  static int size(int usual, int full) {
    return isOn() ? full : usual;
  }
}
