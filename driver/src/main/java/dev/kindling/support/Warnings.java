package dev.kindling.support;

import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** The warning chain of one JDBC object. It is capped, since many programs never clear it. */
public final class Warnings {
  private static final int MOST_KEPT = 100;

  private @Nullable SQLWarning first;
  private int count;

  public synchronized void add(SQLWarning warning) {
    if (count == MOST_KEPT) {
      return;
    }
    count++;
    if (first == null) {
      first = warning;
    } else {
      first.setNextWarning(warning);
    }
  }

  public synchronized @Nullable SQLWarning first() {
    return first;
  }

  public synchronized void clear() {
    first = null;
    count = 0;
  }
}
