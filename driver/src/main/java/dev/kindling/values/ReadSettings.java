package dev.kindling.values;

import java.sql.ResultSet;
import java.util.Calendar;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the readers of one result share. */
public final class ReadSettings {
  final SqlDates jvmDates;
  final int mostFieldBytes;
  final Function<Rows, ResultSet> arrayResults;

  /**
   * Reads dates in the JVM's zone as it is now.
   *
   * @param maxFieldSize where text and binary columns are cut, or 0
   * @param arrayResults makes the result sets of {@link java.sql.Array}
   */
  public ReadSettings(int maxFieldSize, Function<Rows, ResultSet> arrayResults) {
    this.jvmDates = SqlDates.in(null);
    this.mostFieldBytes = maxFieldSize == 0 ? Integer.MAX_VALUE : maxFieldSize;
    this.arrayResults = arrayResults;
  }

  SqlDates dates(@Nullable Calendar calendar) {
    return calendar == null ? jvmDates : SqlDates.in(calendar);
  }
}
