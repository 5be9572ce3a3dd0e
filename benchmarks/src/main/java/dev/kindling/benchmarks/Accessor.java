package dev.kindling.benchmarks;

import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;

/** One of a result set's getters. Both forms read the column {@code v}, which is the first. */
record Accessor(String name, Read byIndex, Read byLabel) {
  private static final Calendar CALENDAR =
      Calendar.getInstance(TimeZone.getTimeZone(ZoneId.of("America/New_York")));

  interface Read {
    void into(Values values, ResultSet row) throws SQLException;
  }

  private interface WholeGetter<K> {
    long get(ResultSet row, K column) throws SQLException;
  }

  private interface FractionGetter<K> {
    double get(ResultSet row, K column) throws SQLException;
  }

  private interface ObjectGetter<K> {
    Object get(ResultSet row, K column) throws SQLException;
  }

  static List<Accessor> all() {
    List<Accessor> all =
        new ArrayList<>(
            List.of(
                whole(
                    "getBoolean",
                    (row, index) -> row.getBoolean(index) ? 1 : 0,
                    (row, label) -> row.getBoolean(label) ? 1 : 0),
                whole("getByte", ResultSet::getByte, ResultSet::getByte),
                whole("getShort", ResultSet::getShort, ResultSet::getShort),
                whole("getInt", ResultSet::getInt, ResultSet::getInt),
                whole("getLong", ResultSet::getLong, ResultSet::getLong),
                fraction("getFloat", ResultSet::getFloat, ResultSet::getFloat),
                fraction("getDouble", ResultSet::getDouble, ResultSet::getDouble),
                object("getBigDecimal", ResultSet::getBigDecimal, ResultSet::getBigDecimal),
                object("getString", ResultSet::getString, ResultSet::getString),
                object("getNString", ResultSet::getNString, ResultSet::getNString),
                object("getBytes", ResultSet::getBytes, ResultSet::getBytes),
                object("getDate", ResultSet::getDate, ResultSet::getDate),
                object("getTime", ResultSet::getTime, ResultSet::getTime),
                object("getTimestamp", ResultSet::getTimestamp, ResultSet::getTimestamp),
                object(
                    "getDate(Calendar)",
                    (row, index) -> row.getDate(index, CALENDAR),
                    (row, label) -> row.getDate(label, CALENDAR)),
                object(
                    "getTime(Calendar)",
                    (row, index) -> row.getTime(index, CALENDAR),
                    (row, label) -> row.getTime(label, CALENDAR)),
                object(
                    "getTimestamp(Calendar)",
                    (row, index) -> row.getTimestamp(index, CALENDAR),
                    (row, label) -> row.getTimestamp(label, CALENDAR)),
                object("getObject", ResultSet::getObject, ResultSet::getObject),
                object("getArray", ResultSet::getArray, ResultSet::getArray),
                object("getBlob", ResultSet::getBlob, ResultSet::getBlob),
                object("getClob", ResultSet::getClob, ResultSet::getClob),
                object("getNClob", ResultSet::getNClob, ResultSet::getNClob),
                object("getURL", ResultSet::getURL, ResultSet::getURL),
                object("getAsciiStream", ResultSet::getAsciiStream, ResultSet::getAsciiStream),
                object("getBinaryStream", ResultSet::getBinaryStream, ResultSet::getBinaryStream),
                object(
                    "getCharacterStream",
                    ResultSet::getCharacterStream,
                    ResultSet::getCharacterStream),
                object(
                    "getNCharacterStream",
                    ResultSet::getNCharacterStream,
                    ResultSet::getNCharacterStream)));
    for (Class<?> type :
        List.of(
            Long.class,
            BigInteger.class,
            UUID.class,
            List.class,
            Calendar.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class,
            OffsetTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class)) {
      all.add(
          object(
              "getObject(" + type.getSimpleName() + ")",
              (row, index) -> row.getObject(index, type),
              (row, label) -> row.getObject(label, type)));
    }
    return all;
  }

  private static Accessor whole(
      String name, WholeGetter<Integer> byIndex, WholeGetter<String> byLabel) {
    return new Accessor(
        name,
        (values, row) -> values.add(byIndex.get(row, 1)),
        (values, row) -> values.add(byLabel.get(row, "v")));
  }

  private static Accessor fraction(
      String name, FractionGetter<Integer> byIndex, FractionGetter<String> byLabel) {
    return new Accessor(
        name,
        (values, row) -> values.add(Double.doubleToRawLongBits(byIndex.get(row, 1))),
        (values, row) -> values.add(Double.doubleToRawLongBits(byLabel.get(row, "v"))));
  }

  private static Accessor object(
      String name, ObjectGetter<Integer> byIndex, ObjectGetter<String> byLabel) {
    return new Accessor(
        name,
        (values, row) -> values.addObject(byIndex.get(row, 1)),
        (values, row) -> values.addObject(byLabel.get(row, "v")));
  }
}
