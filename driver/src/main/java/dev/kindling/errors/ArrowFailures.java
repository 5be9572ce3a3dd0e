package dev.kindling.errors;

import dev.kindling.arrow.ArrowException;
import java.sql.SQLException;

/** Turns Arrow data that cannot be read or written into an {@link SQLException}. */
public final class ArrowFailures {
  private ArrowFailures() {}

  public static SQLException translate(ArrowException failure) {
    return state(failure.kind()).exception(String.valueOf(failure.getMessage()), failure);
  }

  private static SqlState state(ArrowException.Kind kind) {
    switch (kind) {
      case TOO_LARGE:
        return SqlState.LIMIT_EXCEEDED;
      case UNSUPPORTED:
        return SqlState.NOT_SUPPORTED;
      case UNFIT_VALUE:
        return SqlState.OUT_OF_RANGE;
      default:
        return SqlState.DAMAGED_DATA;
    }
  }
}
