package dev.kindling.transport;

import java.util.UUID;

/** Ids for sessions and operations. Whoever knows one can use it, so they cannot be guessed. */
final class Ids {
  private Ids() {}

  static String next() {
    return UUID.randomUUID().toString();
  }
}
