package dev.kindling.tck.support;

import java.util.concurrent.Callable;

/** Keeps the harness's own failures out of the signatures of tests. */
public final class Unchecked {
  private Unchecked() {}

  public static <T> T get(Callable<T> action) {
    try {
      return action.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
