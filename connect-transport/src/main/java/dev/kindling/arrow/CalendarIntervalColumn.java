package dev.kindling.arrow;

import java.nio.ByteBuffer;

/** Legacy intervals, as months, days and nanoseconds. */
final class CalendarIntervalColumn extends Column {
  static final int WIDTH = 16;

  private final ByteBuffer values;

  CalendarIntervalColumn(ArrowField field, Validity validity, ByteBuffer values) {
    super(field, validity);
    this.values = values;
  }

  @Override
  Object presentValue(int row) {
    int at = row * WIDTH;
    return new CalendarInterval(
        values.getInt(at), values.getInt(at + 4), Micros.exactly(values.getLong(at + 8)));
  }
}
