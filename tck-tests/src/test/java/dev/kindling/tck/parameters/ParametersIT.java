package dev.kindling.tck.parameters;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Sql.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import dev.kindling.tck.support.Tap;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersIT {
  private interface Setter {
    void set(PreparedStatement statement) throws Exception;
  }

  private static Connection connection;

  private final TimeZone jvmZone = TimeZone.getDefault();

  @BeforeAll
  static void connect() throws SQLException {
    connection = Spark.main().connectInNewSchema();
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(jvmZone);
  }

  private static String select(Connection on, String expression, Object... values)
      throws SQLException {
    try (PreparedStatement select = on.prepareStatement("SELECT " + expression)) {
      for (int i = 0; i < values.length; i++) {
        select.setObject(i + 1, values[i]);
      }
      return String.join(";", lines(select.executeQuery()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "D'Arcy",
        "end\\",
        "D:\\tmp",
        "p\\'q",
        "${env:HOME}",
        "{t '01:02:03'}",
        "😀",
        "\0",
        ""
      })
  void textComesBackUnchanged(String text) throws SQLException {
    assertThat(select(connection, "?", text)).isEqualTo(text);
  }

  @Test
  void valuesKeepTheirOrderAndSign() throws SQLException {
    assertThat(select(connection, "concat(?,?,?,?,?,?,?,?,?)", (Object[]) "abcdefghi".split("")))
        .isEqualTo("abcdefghi");
    assertThat(select(connection, "10-?", -4)).isEqualTo("14");
  }

  @Test
  void aMarkerAfterAKeywordIsNoVariantPath() throws SQLException {
    String sql =
        "DISTINCT ?, CASE ? WHEN ? THEN ? ELSE ? END FROM range(3)"
            + " WHERE NOT ? AND ? LIKE ? AND id BETWEEN ? AND ? LIMIT ? OFFSET ?";
    assertThat(select(connection, sql, 1, 2, 2, "y", "n", false, "a'", "_'", 0, 2, 1, 0))
        .isEqualTo("1|y");
  }

  @Test
  void thousandsOfMarkersAndLongListsWork() throws SQLException {
    Object[] keys = IntStream.range(0, 10_000).boxed().toArray();
    assertThat(select(connection, "9999 IN (?" + ",?".repeat(9_999) + ")", keys)).isEqualTo("true");
    assertThat(select(connection, "size(?)", List.of(keys))).isEqualTo("10000");
  }

  @Test
  void anInstantInARepeatedHourIsExact() throws SQLException {
    try (Connection sydney = Spark.main().connect("time_zone=Australia/Sydney")) {
      Timestamp instant = Timestamp.from(Instant.parse("2024-04-06T16:30:00.654321Z"));
      assertThat(select(sydney, "unix_micros(?)", instant)).isEqualTo("1712421000654321");
    }
  }

  @Test
  void aTimestampIsFoundInBothKindsOfColumn() throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Lima"));
    Timestamp time = Timestamp.valueOf("2021-02-03 04:05:06.789012");
    try (Connection lima = Spark.main().connectInNewSchema();
        PreparedStatement insert = lima.prepareStatement("INSERT INTO t VALUES (?, ?)");
        PreparedStatement find = lima.prepareStatement("SELECT * FROM t WHERE a = ? AND b = ?")) {
      Sql.run(lima, "CREATE TABLE t (a TIMESTAMP, b TIMESTAMP_NTZ) USING parquet");
      for (PreparedStatement statement : List.of(insert, find)) {
        statement.setTimestamp(1, time);
        statement.setTimestamp(2, time);
      }
      assertThat(insert.executeUpdate()).isEqualTo(1);
      ResultSet row = find.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(List.of(row.getTimestamp(1), row.getTimestamp(2))).containsOnly(time);
    }
  }

  @SuppressWarnings("deprecation")
  static Stream<Arguments> setters() {
    byte[] bytes = {0x7F, 0, 0x5C};
    Calendar tokyo = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"));
    long evening = Instant.parse("2020-01-01T20:00:00Z").toEpochMilli();
    UUID uuid = new UUID(1, 2);
    return Stream.of(
        row("true", "?", s -> s.setBoolean(1, true)),
        row("tinyint", "typeof(?)", s -> s.setByte(1, (byte) 1)),
        row("smallint", "typeof(?)", s -> s.setShort(1, (short) 1)),
        row("bigint", "typeof(?)", s -> s.setLong(1, 1)),
        row("0.3", "?", s -> s.setFloat(1, 0.3f)),
        row("1200", "?", s -> s.setBigDecimal(1, new BigDecimal("1.2E+3"))),
        row("null", "CAST(? AS INT)", s -> s.setNull(1, Types.OTHER)),
        row("null", "? + 1", s -> s.setNull(1, -9876, "unheard of")),
        row("7F005C", "hex(?)", s -> s.setBytes(1, bytes)),
        row("7F00", "hex(?)", s -> s.setBinaryStream(1, new ByteArrayInputStream(bytes), 2)),
        row("7F005C", "hex(?)", s -> s.setBlob(1, new ByteArrayInputStream(bytes))),
        row("7F005C", "hex(?)", s -> s.setBlob(1, blob(bytes))),
        row("ab", "?", s -> s.setAsciiStream(1, new ByteArrayInputStream("ab".getBytes(UTF_8)))),
        row("é", "?", s -> s.setUnicodeStream(1, new ByteArrayInputStream("é".getBytes(UTF_8)), 2)),
        row("ab", "?", s -> s.setCharacterStream(1, new StringReader("abc"), 2)),
        row("abc", "?", s -> s.setNClob(1, new StringReader("abc"))),
        row("abc", "?", s -> s.setClob(1, clob("abc"))),
        row("2020-01-02", "?", s -> s.setDate(1, new Date(evening), tokyo)),
        row("0008-06-05", "?", s -> s.setDate(1, Date.valueOf("0008-06-05"))),
        row("05:00:00", "?", s -> s.setTime(1, new Time(evening), tokyo)),
        row("" + evening, "unix_millis(?)", s -> s.setTimestamp(1, new Timestamp(evening), tokyo)),
        row("0", "unix_millis(?)", s -> s.setObject(1, Instant.EPOCH.atOffset(ZoneOffset.MAX))),
        row(uuid.toString(), "?", s -> s.setObject(1, uuid)),
        row("13", "? + 1", s -> s.setObject(1, " 12 ", Types.INTEGER)),
        row("0.10", "?", s -> s.setObject(1, new BigDecimal(1 / 10d), Types.DECIMAL, 2)),
        row("string", "typeof(?)", s -> s.setObject(1, 5, JDBCType.VARCHAR)),
        row("2020-03-01", "? + 1", s -> s.setObject(1, "2020-02-29", Types.DATE)),
        row("false", "?", s -> s.setObject(1, 0, Types.BIT)),
        row("" + (1L << 62), "?", s -> s.setObject(1, 0x1p62, Types.BIGINT)),
        row("" + (1 << 30), "?", s -> s.setObject(1, 0x1p30f, Types.INTEGER)),
        row("1" + "0".repeat(39), "?", s -> s.setObject(1, BigInteger.TEN.pow(39), Types.VARCHAR)),
        row("1.0E39", "?", s -> s.setObject(1, BigInteger.TEN.pow(39), Types.DOUBLE)),
        row("[1.0,2.5,null]", "?", s -> s.setObject(1, Arrays.asList(1, 2.5, null))),
        row("[1,2]", "?", s -> s.setObject(1, new long[] {1, 2})),
        row("array<string>", "typeof(?)", s -> s.setArray(1, array("varchar"))),
        row("[1.50,2.25]", "?", s -> s.setArray(1, array("NUMERIC", "1.5", 2.25))),
        row("[\"01:02:00\"]", "?", s -> s.setObject(1, List.of(LocalTime.of(1, 2)))),
        row("{\"k\":[]}", "?", s -> s.setObject(1, Map.of("k", List.of()))),
        row(
            "x",
            "?.col2",
            s -> s.setObject(1, connection.createStruct("a", new Object[] {1, "x"}))));
  }

  private static Arguments row(String expected, String expression, Setter setter) {
    return arguments(expected, expression, setter);
  }

  private static Array array(String type, Object... elements) throws SQLException {
    return connection.createArrayOf(type, elements);
  }

  private static Blob blob(byte[] bytes) throws SQLException {
    Blob blob = connection.createBlob();
    blob.setBytes(1, bytes);
    return blob;
  }

  private static Clob clob(String text) throws SQLException {
    Clob clob = connection.createClob();
    clob.setString(1, text);
    return clob;
  }

  @ParameterizedTest(name = "{1} gives {0}")
  @MethodSource("setters")
  void everySetterBindsItsValue(String expected, String expression, Setter setter)
      throws Exception {
    try (PreparedStatement select = connection.prepareStatement("SELECT " + expression)) {
      setter.set(select);
      assertThat(lines(select.executeQuery())).containsExactly(expected);
    }
  }

  @Test
  void onlyTheStreamsThatTheDriverOpensAreClosed() throws SQLException {
    List<String> closed = new ArrayList<>();
    Function<String, InputStream> open =
        name ->
            new ByteArrayInputStream(new byte[1]) {
              @Override
              public void close() {
                closed.add(name);
              }
            };
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      select.setBinaryStream(1, open.apply("the caller's"));
      select.setBlob(
          1,
          new SerialBlob(new byte[0]) {
            @Override
            public InputStream getBinaryStream() {
              return open.apply("blob");
            }
          });
      select.setClob(
          1,
          new SerialClob(new char[0]) {
            @Override
            public Reader getCharacterStream() {
              return new InputStreamReader(open.apply("clob"), UTF_8);
            }
          });
    }
    assertThat(closed).containsExactly("blob", "clob");
  }

  @Test
  void anOldTimestampSurvivesAZoneThatWasMadeUp() throws SQLException {
    TimeZone.setDefault(new SimpleTimeZone(3_600_000, "x"));
    Timestamp old = Timestamp.valueOf("1850-02-03 04:05:06");
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      select.setTimestamp(1, old);
      ResultSet row = select.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(row.getTimestamp(1)).isEqualTo(old);
      assertThat(row.getObject(1, Instant.class)).isEqualTo("1850-02-03T03:05:06Z");
    }
  }

  @Test
  void whatCannotBeSentIsRefusedBeforeAnythingIs() throws Exception {
    try (Tap tap = new Tap(Spark.main());
        Connection tapped = tap.connect();
        PreparedStatement s = tapped.prepareStatement("SELECT ?, ?")) {
      tap.forget();
      s.setInt(1, 1);
      assertFails("07001", s::executeQuery).hasMessageContaining("Parameter 2");
      assertFails("07009", () -> s.setInt(3, 1)).hasMessageContaining("parameter 3");
      assertFails("22003", () -> s.setBigDecimal(1, new BigDecimal("1E+999999999")));
      assertFails("22003", () -> s.setObject(1, 300, Types.TINYINT));
      assertFails("22008", () -> s.setObject(1, Instant.MAX));
      assertFails("22018", () -> s.setObject(1, "x", Types.INTEGER));
      assertFails("22018", () -> s.setObject(1, List.of(1, "x")));
      assertFails("22018", () -> s.setObject(1, List.of(Long.MAX_VALUE, 0.5)));
      assertFails("22000", () -> s.setString(1, "😀".substring(1)));
      assertFails("HY024", () -> s.setCharacterStream(1, new StringReader("ab"), 3));
      assertFails("HY024", () -> s.setObject(1, Collections.singletonMap(null, 1)));
      assertFails("HY024", () -> tapped.createArrayOf("INT) --", new Object[0]));
      assertFails("HYC00", () -> s.setObject(1, new Object()));
      assertFails("HY010", () -> s.execute("SELECT 1"));
      assertThat(tap.calls()).isEmpty();

      s.setString(2, "D'Arcy");
      assertThat(lines(s.executeQuery())).containsExactly("1|D'Arcy");
      // On 3.5 a check of the session goes with every execution.
      assertThat(tap.calls("Config")).hasSize(Spark.main().atLeast(4, 0) ? 0 : 1);
      assertThat(tap.calls("AnalyzePlan")).isEmpty();
      assertThat(tap.executions()).hasSize(1);
      assertThat(tap.lastExecution().getPlan().getRoot().getSql().getQuery())
          .doesNotContain("Arcy");
    }
  }

  @Test
  void aTimeIsOfTypeTimeWhereTheServerHasIt() throws SQLException {
    assumeTrue(Spark.main().atLeast(4, 1));
    try (Connection timed = Spark.main().connect("spark.sql.timeType.enabled=true")) {
      LocalTime time = LocalTime.of(1, 2, 3, 456_789_000);
      assertThat(select(timed, "typeof(?), ?", time, List.of(time)))
          .isEqualTo("time(6)|[\"01:02:03.456789\"]");
    }
  }

  @Test
  void quotesWorkWhereOnlyALiteralMayStand() throws SQLException {
    assumeTrue(Spark.main().atLeast(4, 1));
    try (PreparedStatement create =
        connection.prepareStatement("CREATE TABLE noted (a INT COMMENT ?) USING parquet")) {
      create.setString(1, "D'Arcy");
      create.execute();
    }
    assertThat(lines(connection, "DESCRIBE noted")).containsExactly("a|int|D'Arcy");
    assertThat(select(connection, "'_' LIKE ? ESCAPE ?", "\\_", "\\")).isEqualTo("true");
  }

  @Test
  void parametersSurviveAResetUnderDeltasParser() throws SQLException {
    try (Connection delta = Spark.delta().connect()) {
      assertThat(select(delta, "?", 1)).isEqualTo("1");
      Sql.run(delta, "RESET");
      assertThat(select(delta, "?", 2)).isEqualTo("2");
      assertThat(delta.getWarnings().getMessage()).contains("constantsOnly=true");
    }
  }

  @Test
  void aScriptThatWouldLoseItsParametersDoesNotStart() throws SQLException {
    try (Connection delta = Spark.delta().connectInNewSchema();
        PreparedStatement script =
            delta.prepareStatement(
                "BEGIN CREATE TABLE half (a INT) USING parquet; SELECT ?; END")) {
      script.setInt(1, 1);
      assertFails("HYC00", script::execute);
      assertThat(lines(delta, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void describesAQueryWithItsMarkersUnsetAndNeverAWrite() throws SQLException {
    Sql.run(connection, "CREATE TABLE d (a INT, b DECIMAL(7,3)) USING parquet");
    try (PreparedStatement query =
            connection.prepareStatement("SELECT b, a FROM d WHERE a > ? LIMIT ?");
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO d (b, a) VALUES (?, ? + 1)")) {
      ResultSetMetaData columns = query.getMetaData();
      assertThat(columns.getColumnName(1) + columns.getScale(1)).isEqualTo("b3");
      assertThat(query.getParameterMetaData().getParameterType(1)).isEqualTo(Types.OTHER);

      ParameterMetaData parameters = insert.getParameterMetaData();
      assertThat(parameters.getParameterTypeName(1) + parameters.getPrecision(1))
          .isEqualTo("DECIMAL7");
      insert.setInt(1, 1);
      insert.setLong(2, 1);
      assertThat(parameters.getParameterType(2)).isEqualTo(Types.BIGINT);
      assertThat(insert.getMetaData()).isNull();
      assertThat(
              connection
                  .prepareStatement("EXPLAIN INSERT INTO d VALUES (1, 1)")
                  .getMetaData()
                  .getColumnName(1))
          .isEqualTo("plan");
    }
    assertThat(lines(connection, "TABLE d")).isEmpty();
  }
}
