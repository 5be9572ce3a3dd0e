package dev.kindling.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.IntFunction;

/** One way to bind a parameter, and the type of a column that takes its values. */
record Setter(String name, String column, Bind bind) {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");
  private static final Calendar CALENDAR = Calendar.getInstance(TimeZone.getTimeZone(ZONE));

  interface Bind {
    /** Sets the first parameter to the value for a row. */
    void set(PreparedStatement statement, int row) throws Exception;
  }

  static List<Setter> all() {
    return List.of(
        new Setter("setNull", "INT", (s, row) -> s.setNull(1, Types.INTEGER)),
        new Setter("setBoolean", "BOOLEAN", (s, row) -> s.setBoolean(1, row % 3 == 0)),
        new Setter("setByte", "TINYINT", (s, row) -> s.setByte(1, (byte) row)),
        new Setter("setShort", "SMALLINT", (s, row) -> s.setShort(1, (short) row)),
        new Setter("setInt", "INT", (s, row) -> s.setInt(1, row)),
        new Setter("setLong", "BIGINT", (s, row) -> s.setLong(1, millis(row))),
        new Setter("setFloat", "FLOAT", (s, row) -> s.setFloat(1, row / 7f)),
        new Setter("setDouble", "DOUBLE", (s, row) -> s.setDouble(1, row / 7.0)),
        new Setter("setBigDecimal", "DECIMAL(12,2)", (s, row) -> s.setBigDecimal(1, price(row))),
        new Setter("setString", "STRING", (s, row) -> s.setString(1, text(row))),
        new Setter("setNString", "STRING", (s, row) -> s.setNString(1, text(row))),
        new Setter("setBytes", "BINARY", (s, row) -> s.setBytes(1, bytes(row))),
        new Setter("setDate", "DATE", (s, row) -> s.setDate(1, new Date(millis(row)))),
        new Setter(
            "setDate(Calendar)", "DATE", (s, row) -> s.setDate(1, new Date(millis(row)), CALENDAR)),
        new Setter("setTime", "STRING", (s, row) -> s.setTime(1, new Time(millis(row)))),
        new Setter(
            "setTimestamp", "TIMESTAMP", (s, row) -> s.setTimestamp(1, new Timestamp(millis(row)))),
        new Setter("setURL", "STRING", (s, row) -> s.setURL(1, new URL("https", "a.b", "/" + row))),
        new Setter("setAsciiStream", "STRING", (s, row) -> s.setAsciiStream(1, stream(row))),
        new Setter("setBinaryStream", "BINARY", (s, row) -> s.setBinaryStream(1, stream(row))),
        new Setter(
            "setCharacterStream",
            "STRING",
            (s, row) -> s.setCharacterStream(1, new StringReader(text(row)))),
        new Setter("setBlob", "BINARY", Setter::blob),
        new Setter("setClob", "STRING", Setter::clob),
        new Setter(
            "setArray",
            "ARRAY<INT>",
            (s, row) ->
                s.setArray(1, s.getConnection().createArrayOf("INT", new Object[] {row, 2, 3}))),
        new Setter("setObject(Struct)", "STRUCT<id:INT,name:STRING>", Setter::struct),
        new Setter(
            "setObject(Integer, BIGINT)", "BIGINT", (s, row) -> s.setObject(1, row, Types.BIGINT)),
        new Setter(
            "setObject(String, DATE)",
            "DATE",
            (s, row) -> s.setObject(1, "2020-02-29", Types.DATE)),
        object("BigInteger", "DECIMAL(38,0)", BigInteger::valueOf),
        object("UUID", "STRING", row -> new UUID(row, row)),
        object("LocalDate", "DATE", LocalDate::ofEpochDay),
        object("LocalTime", "STRING", row -> LocalTime.ofInstant(instant(row), ZoneOffset.UTC)),
        object(
            "LocalDateTime",
            "TIMESTAMP_NTZ",
            row -> LocalDateTime.ofInstant(instant(row), ZoneOffset.UTC)),
        object("Instant", "TIMESTAMP", Setter::instant),
        object("OffsetDateTime", "TIMESTAMP", row -> instant(row).atOffset(ZoneOffset.UTC)),
        object("Period", "INTERVAL YEAR TO MONTH", Period::ofMonths),
        object("Duration", "INTERVAL DAY TO SECOND", Duration::ofSeconds),
        object("List", "ARRAY<INT>", row -> List.of(row, 2, 3)),
        object("Map", "MAP<STRING,INT>", row -> Map.of("a", row, "b", 2)));
  }

  private static Setter object(String type, String column, IntFunction<Object> value) {
    return new Setter(
        "setObject(" + type + ")", column, (s, row) -> s.setObject(1, value.apply(row)));
  }

  private static void blob(PreparedStatement statement, int row) throws Exception {
    Blob blob = statement.getConnection().createBlob();
    blob.setBytes(1, bytes(row));
    statement.setBlob(1, blob);
  }

  private static void clob(PreparedStatement statement, int row) throws Exception {
    Clob clob = statement.getConnection().createClob();
    clob.setString(1, text(row));
    statement.setClob(1, clob);
  }

  private static void struct(PreparedStatement statement, int row) throws Exception {
    Object[] fields = {row, text(row)};
    statement.setObject(
        1, statement.getConnection().createStruct("STRUCT<id:INT,name:STRING>", fields));
  }

  private static long millis(int row) {
    return 1_600_000_000_000L + row * 1001L;
  }

  private static Instant instant(int row) {
    return Instant.ofEpochMilli(millis(row));
  }

  private static BigDecimal price(int row) {
    return BigDecimal.valueOf(row, 2);
  }

  private static String text(int row) {
    return "customer " + row;
  }

  private static byte[] bytes(int row) {
    return text(row).getBytes(US_ASCII);
  }

  private static InputStream stream(int row) {
    return new ByteArrayInputStream(bytes(row));
  }
}
