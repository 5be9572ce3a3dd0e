package dev.kindling.shell;

/** One line of a terminal that says what is going on, and leaves no trace. */
final class StatusLine {
  private static final String ERASE = "\r\033[K";
  private static final int WIDTH = 79;
  static final boolean TERMINAL = Boolean.getBoolean("kindling.terminal");

  private static boolean shown;

  private StatusLine() {}

  static synchronized void show(String text) {
    if (TERMINAL) {
      System.err.print(ERASE + text.substring(0, Math.min(text.length(), WIDTH)));
      shown = true;
    }
  }

  static synchronized void clear() {
    if (shown) {
      System.err.print(ERASE);
      shown = false;
    }
  }
}
