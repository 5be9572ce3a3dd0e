package dev.kindling.tck.parameters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tck.parameters.RandomValues.SparkType;
import dev.kindling.tck.support.Spark;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A value that is bound and read back is the same, on every server and under every setting. */
class RoundTripIT {
  private static final String ESCAPED = "spark.sql.parser.escapedStringLiterals=true";

  private final TimeZone jvmZone = TimeZone.getDefault();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(jvmZone);
  }

  static Stream<Spark> servers() {
    return Stream.of(
        Spark.legacy(),
        Spark.version("4.0.1"),
        Spark.version("4.1.2"),
        Spark.version("4.2.0"),
        Spark.delta());
  }

  @ParameterizedTest
  @MethodSource("servers")
  void everyTypeComesBack(Spark spark) throws SQLException {
    RandomValues random = new RandomValues(spark.version().hashCode());
    check(spark, "Europe/Berlin", "spark.sql.ansi.enabled=true", random);
    check(spark, "Australia/Sydney", "spark.sql.ansi.enabled=false;" + ESCAPED, random);
    check(spark, "America/Lima", "time_zone=server;spark.sql.timestampType=TIMESTAMP_NTZ", random);
  }

  private static void check(Spark spark, String zone, String settings, RandomValues random)
      throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try (Connection connection = spark.connect(settings)) {
      List<Object> scalars = new ArrayList<>();
      List<Object> nested = new ArrayList<>();
      for (SparkType type : random.scalars()) {
        Stream.generate(type.values()).limit(5).forEach(scalars::add);
        nested.add(connection.createArrayOf(type.sql(), random.list(type).toArray()));
        nested.add(Arrays.asList(type.values().get(), type.values().get()));
        // Spark itself turns a key of -0.0 into 0.0.
        Object key = type.values().get();
        nested.add(Map.of(key.toString().equals("-0.0") ? 0 : key, random.list(type)));
        nested.add(
            connection.createStruct(
                "STRUCT<`it's`:" + type.sql() + ", b:ARRAY<" + type.sql() + ">>",
                new Object[] {random.orNull(type), random.list(type)}));
      }
      try (ResultSet row = select(connection, scalars)) {
        for (int i = 0; i < scalars.size(); i++) {
          Object value = scalars.get(i);
          assertThat(plain(row.getObject(i + 1, value.getClass()))).isEqualTo(plain(value));
        }
      }
      try (ResultSet row = select(connection, nested)) {
        for (int i = 0; i < nested.size(); i++) {
          // The driver's own struct prints a value as it would a result's, with no server between.
          Object expected = connection.createStruct("any", new Object[] {nested.get(i)});
          Object actual = connection.createStruct("any", new Object[] {row.getObject(i + 1)});
          assertThat(actual).hasToString(expected.toString());
        }
      }
    }
  }

  private static Object plain(Object value) {
    if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    return value instanceof Period period ? period.normalized() : value;
  }

  private static ResultSet select(Connection connection, List<Object> values) throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT /* 😀 */ ?" + ", ?".repeat(values.size() - 1));
    for (int i = 0; i < values.size(); i++) {
      select.setObject(i + 1, values.get(i));
    }
    ResultSet row = select.executeQuery();
    assertThat(row.next()).isTrue();
    return row;
  }
}
