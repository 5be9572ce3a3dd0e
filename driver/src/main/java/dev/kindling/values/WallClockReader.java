package dev.kindling.values;

import dev.kindling.arrow.IntegerColumn;
import dev.kindling.arrow.Micros;
import java.sql.Timestamp;
import java.time.temporal.Temporal;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** TIMESTAMP_NTZ: a date and a time of day in no zone. */
final class WallClockReader extends ValueReader {
  private final IntegerColumn micros;

  WallClockReader(TypedColumn source) {
    super(source);
    micros = (IntegerColumn) source.column;
  }

  @Override
  public Object getObject(int row) {
    return getTimestamp(row, null);
  }

  @Override
  public String getString(int row) {
    long value = micros.get(row);
    return DateTimeText.timestamp(Micros.seconds(value), Micros.nanoOfSecond(value));
  }

  @Override
  public Timestamp getTimestamp(int row, @Nullable Calendar calendar) {
    long value = micros.get(row);
    return settings.dates(calendar).timestamp(Micros.seconds(value), Micros.nanoOfSecond(value));
  }

  @Override
  Temporal temporal(int row, Class<?> target) {
    return Micros.toWallClock(micros.get(row));
  }
}
