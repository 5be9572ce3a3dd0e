package dev.kindling.arrow;

import org.jspecify.annotations.Nullable;

/** Arrow data that is damaged, past a limit, or of a kind that Spark has no type for. */
public final class ArrowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why the data cannot be used. */
  public enum Kind {
    DAMAGED,
    TOO_LARGE,
    UNSUPPORTED,
    /** A value does not fit the type of its column. */
    UNFIT_VALUE
  }

  private final Kind kind;

  ArrowException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  static void check(boolean sound, String fault) {
    if (!sound) {
      throw damaged(fault, null);
    }
  }

  static ArrowException damaged(String fault, @Nullable Throwable cause) {
    return new ArrowException(Kind.DAMAGED, "The Arrow data is damaged: " + fault, cause);
  }

  static ArrowException tooLarge(String message) {
    return new ArrowException(Kind.TOO_LARGE, message, null);
  }

  static ArrowException unsupported(String message) {
    return new ArrowException(Kind.UNSUPPORTED, message, null);
  }

  static ArrowException unfit(String column, RuntimeException cause) {
    String message = "A value does not fit column " + column + ": " + cause.getMessage();
    return new ArrowException(Kind.UNFIT_VALUE, message, cause);
  }
}
