package dev.kindling.values;

import dev.kindling.arrow.CalendarInterval;
import dev.kindling.arrow.Micros;
import dev.kindling.types.SqlType;
import java.math.BigDecimal;

/** Intervals as Spark casts them to strings. */
final class IntervalText {
  private static final long[] MICROS_IN_FIELD = {
    Micros.PER_DAY, Micros.PER_HOUR, Micros.PER_MINUTE, Micros.PER_SECOND
  };
  private static final int DAY = 0;
  private static final int HOUR = 1;
  private static final int SECOND = 3;
  private static final int MONTH = 1;

  private IntervalText() {}

  static String yearMonth(long months, SqlType type) {
    StringBuilder text = open(months);
    long size = Math.abs(months);
    text.append(type.startField() == MONTH ? size : size / 12);
    if (type.startField() != type.endField()) {
      text.append('-').append(size % 12);
    }
    return close(text, type);
  }

  static String dayTime(long micros, SqlType type) {
    StringBuilder text = open(micros);
    long rest = micros;
    for (int field = type.startField(); field <= type.endField(); field++) {
      long count = Math.abs(rest / MICROS_IN_FIELD[field]);
      rest %= MICROS_IN_FIELD[field];
      if (field > type.startField()) {
        text.append(field == HOUR ? ' ' : ':');
      }
      text.append(field != DAY && count < 10 ? "0" : "").append(count);
    }
    if (type.endField() == SECOND) {
      text.append(DateTimeText.fraction((int) Math.abs(rest) * 1000));
    }
    return close(text, type);
  }

  static String calendar(CalendarInterval interval) {
    StringBuilder text = new StringBuilder();
    long micros = interval.micros();
    appendUnlessZero(text, interval.months() / 12, " years ");
    appendUnlessZero(text, interval.months() % 12, " months ");
    appendUnlessZero(text, interval.days(), " days ");
    appendUnlessZero(text, micros / Micros.PER_HOUR, " hours ");
    appendUnlessZero(text, micros % Micros.PER_HOUR / Micros.PER_MINUTE, " minutes ");
    long rest = micros % Micros.PER_MINUTE;
    if (rest != 0 || text.length() == 0) {
      text.append(BigDecimal.valueOf(rest, 6).stripTrailingZeros().toPlainString());
      text.append(" seconds");
    }
    return text.toString().trim();
  }

  private static void appendUnlessZero(StringBuilder text, long count, String unit) {
    if (count != 0) {
      text.append(count).append(unit);
    }
  }

  private static StringBuilder open(long value) {
    return new StringBuilder(64).append(value < 0 ? "INTERVAL '-" : "INTERVAL '");
  }

  private static String close(StringBuilder text, SqlType type) {
    return text.append("' ").append(type.intervalQualifier()).toString();
  }
}
