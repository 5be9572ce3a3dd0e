package dev.kindling.values;

import dev.kindling.arrow.IntegerColumn;
import java.sql.Date;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** DATE. */
final class DateReader extends ValueReader {
  private final IntegerColumn days;

  DateReader(TypedColumn source) {
    super(source);
    days = (IntegerColumn) source.column;
  }

  @Override
  public Object getObject(int row) {
    return getDate(row, null);
  }

  @Override
  public String getString(int row) {
    return DateTimeText.date(days.get(row));
  }

  @Override
  public Date getDate(int row, @Nullable Calendar calendar) {
    return settings.dates(calendar).date(days.get(row));
  }

  @Override
  Temporal temporal(int row, Class<?> target) {
    return LocalDate.ofEpochDay(days.get(row));
  }
}
