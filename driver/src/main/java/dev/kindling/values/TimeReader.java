package dev.kindling.values;

import dev.kindling.arrow.IntegerColumn;
import java.sql.SQLException;
import java.time.LocalTime;
import java.time.temporal.Temporal;

/** TIME. */
final class TimeReader extends ValueReader {
  private final IntegerColumn nanos;

  TimeReader(TypedColumn source) {
    super(source);
    nanos = (IntegerColumn) source.column;
  }

  @Override
  public Object getObject(int row) throws SQLException {
    return getTime(row, null);
  }

  @Override
  public String getString(int row) {
    return DateTimeText.time(nanos.get(row));
  }

  @Override
  Temporal temporal(int row, Class<?> target) {
    return LocalTime.ofNanoOfDay(nanos.get(row));
  }
}
