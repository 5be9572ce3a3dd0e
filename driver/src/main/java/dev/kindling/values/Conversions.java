package dev.kindling.values;

import com.google.common.primitives.Primitives;
import dev.kindling.support.Uuids;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The classes that {@code getObject(column, Class)} can give, beside a type's own. */
final class Conversions {
  private interface Conversion {
    Object apply(ValueReader reader, int row) throws SQLException;
  }

  private static final Map<Class<?>, Conversion> BY_CLASS = new HashMap<>();

  static {
    add(String.class, ValueReader::getString);
    add(Boolean.class, ValueReader::getBoolean);
    add(Byte.class, (reader, row) -> (byte) reader.getWhole(row, WholeType.BYTE));
    add(Short.class, (reader, row) -> (short) reader.getWhole(row, WholeType.SHORT));
    add(Integer.class, (reader, row) -> (int) reader.getWhole(row, WholeType.INT));
    add(Long.class, (reader, row) -> reader.getWhole(row, WholeType.LONG));
    add(Float.class, ValueReader::getFloat);
    add(Double.class, ValueReader::getDouble);
    add(BigDecimal.class, ValueReader::getBigDecimal);
    add(BigInteger.class, (reader, row) -> reader.decimal(row, BigInteger.class).toBigInteger());
    add(byte[].class, ValueReader::getBytes);
    add(Blob.class, (reader, row) -> new MemoryBlob(reader.getBytes(row)));
    add(Clob.class, (reader, row) -> new MemoryClob(reader.getString(row)));
    add(NClob.class, (reader, row) -> new MemoryClob(reader.getString(row)));
    add(UUID.class, Conversions::uuid);
    add(URL.class, Conversions::url);
    add(List.class, Conversions::list);
    add(Date.class, (reader, row) -> reader.getDate(row, null));
    add(Time.class, (reader, row) -> reader.getTime(row, null));
    add(Timestamp.class, (reader, row) -> reader.getTimestamp(row, null));
    add(java.util.Date.class, Conversions::utilDate);
    add(Calendar.class, (reader, row) -> calendar(utilDate(reader, row)));
    addTemporal(LocalDate.class, LocalDate::from);
    addTemporal(LocalTime.class, LocalTime::from);
    addTemporal(LocalDateTime.class, SqlDates::wallClockOf);
    addTemporal(Instant.class, Instant::from);
    addTemporal(OffsetTime.class, OffsetTime::from);
    addTemporal(OffsetDateTime.class, OffsetDateTime::from);
    addTemporal(ZonedDateTime.class, ZonedDateTime::from);
  }

  private Conversions() {}

  private static void add(Class<?> target, Conversion conversion) {
    BY_CLASS.put(target, conversion);
    BY_CLASS.put(Primitives.unwrap(target), conversion);
  }

  private static <T> void addTemporal(Class<T> target, Function<Temporal, T> pick) {
    add(
        target,
        (reader, row) -> {
          try {
            return pick.apply(reader.temporal(row, target));
          } catch (DateTimeException e) {
            throw reader.cannotConvert(target);
          }
        });
  }

  @SuppressWarnings("unchecked") // Class.cast refuses a Long for long.class.
  static <T> T convert(ValueReader reader, int row, Class<T> target) throws SQLException {
    Conversion conversion = BY_CLASS.get(target);
    if (conversion != null) {
      return (T) conversion.apply(reader, row);
    }
    Object value = reader.getObject(row);
    if (!target.isInstance(value)) {
      throw reader.cannotConvert(target);
    }
    return target.cast(value);
  }

  @SuppressWarnings("JavaUtilDate") // The caller asked for one.
  private static java.util.Date utilDate(ValueReader reader, int row) throws SQLException {
    return new java.util.Date(reader.getTimestamp(row, null).getTime());
  }

  private static Calendar calendar(java.util.Date date) {
    Calendar calendar = new GregorianCalendar();
    calendar.setTime(date);
    return calendar;
  }

  private static UUID uuid(ValueReader reader, int row) throws SQLException {
    try {
      return Uuids.parse(reader.getString(row).trim());
    } catch (IllegalArgumentException e) {
      throw reader.cannotConvert(UUID.class);
    }
  }

  private static URL url(ValueReader reader, int row) throws SQLException {
    try {
      return new URL(reader.getString(row));
    } catch (MalformedURLException e) {
      throw reader.cannotConvert(URL.class);
    }
  }

  private static List<?> list(ValueReader reader, int row) throws SQLException {
    Object value = reader.getObject(row);
    if (value instanceof Array) {
      return Arrays.asList((Object[]) ((Array) value).getArray());
    }
    if (value instanceof Struct) {
      return Arrays.asList(((Struct) value).getAttributes());
    }
    throw reader.cannotConvert(List.class);
  }
}
