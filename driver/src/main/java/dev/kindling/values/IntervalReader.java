package dev.kindling.values;

import dev.kindling.arrow.CalendarInterval;
import dev.kindling.arrow.Column;
import dev.kindling.arrow.IntegerColumn;
import dev.kindling.types.TypeFamily;
import java.util.Objects;

/** The three kinds of interval. */
final class IntervalReader extends ValueReader {
  private final Column column;

  IntervalReader(TypedColumn source) {
    super(source);
    column = source.column;
  }

  @Override
  public Object getObject(int row) {
    return type.family() == TypeFamily.INTERVAL ? getString(row) : plainValue(row);
  }

  @Override
  public String getString(int row) {
    switch (type.family()) {
      case INTERVAL_YEAR_TO_MONTH:
        return IntervalText.yearMonth(((IntegerColumn) column).get(row), type);
      case INTERVAL_DAY_TO_SECOND:
        return IntervalText.dayTime(((IntegerColumn) column).get(row), type);
      default:
        return IntervalText.calendar((CalendarInterval) plainValue(row));
    }
  }

  private Object plainValue(int row) {
    return Objects.requireNonNull(column.value(row));
  }
}
