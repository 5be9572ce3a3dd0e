package dev.kindling.arrow;

import java.nio.ByteBuffer;

/** Legacy intervals, as months, days and nanoseconds. */
final class CalendarIntervalColumn extends Column {
  static final int WIDTH = 16;

  private final ByteBuffer values;

  CalendarIntervalColumn(ArrowField field, Validity validity, ByteBuffer values) {
    super(field, validity);
    this.values = values;
    try {
      for (int row = 0; row < values.limit() / WIDTH; row++) {
        if (!isNull(row)) {
          micros(row);
        }
      }
    } catch (ArithmeticException e) { // Refused with its batch, so that no getter fails on it.
      throw ArrowException.unfit(field.name, e);
    }
  }

  private long micros(int row) {
    return Micros.exactly(values.getLong(row * WIDTH + 8));
  }

  @Override
  Object presentValue(int row) {
    int at = row * WIDTH;
    return new CalendarInterval(values.getInt(at), values.getInt(at + 4), micros(row));
  }
}
