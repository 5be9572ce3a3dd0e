package dev.kindling.values;

import dev.kindling.errors.SqlExceptions;
import dev.kindling.errors.SqlState;
import java.sql.SQLException;

/** Checks the positions, counted from 1, by which JDBC addresses arrays and large objects. */
final class Positions {
  private Positions() {}

  /** The offset of {@code position}, which may be just past the end. */
  static int offset(long position, int length) throws SQLException {
    if (position < 1 || position > length + 1L) {
      throw SqlState.INVALID_ARGUMENT.exception(
          "Position " + position + " is outside a value of length " + length);
    }
    return (int) position - 1;
  }

  /** Where up to {@code count} items from {@code offset} end. */
  static int end(int offset, long count, int length) throws SQLException {
    SqlExceptions.requireNotNegative(count, "The length");
    return offset + (int) Math.min(count, length - offset);
  }

  /** Where exactly {@code count} items from {@code offset} end. */
  static int exactEnd(int offset, long count, int length) throws SQLException {
    if (offset < 0 || count < 0 || count > length - offset) {
      throw SqlState.INVALID_ARGUMENT.exception(
          count + " items from offset " + offset + " are outside a value of length " + length);
    }
    return offset + (int) count;
  }
}
