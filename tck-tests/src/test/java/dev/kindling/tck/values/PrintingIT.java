package dev.kindling.tck.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindling.tck.support.Spark;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@code getString} is what the server's own cast to STRING gives, on random values and extremes.
 */
class PrintingIT {
  /** Longs of every size and both signs, the same on each run. */
  private static final String NUMBERS =
      "(SELECT shiftright(xxhash64(id), CAST(id % 64 AS INT)) AS n FROM range(0, 1500, 1, 1)"
          + " UNION ALL VALUES (0L), (9223372036854775807L), (-9223372036854775808L))";

  @ParameterizedTest
  @MethodSource(Selects.SERVERS)
  void numbersAndIntervals(Spark spark) throws SQLException {
    String micros = "(timestamp_micros(n DIV 2) - timestamp_micros(0))";
    List<String> values =
        new ArrayList<>(
            List.of(
                "n",
                "n / 1e3",
                "CAST(n / 7e5 AS FLOAT)",
                "CAST(n AS DECIMAL(19,0))",
                "CAST(n AS DECIMAL(19,0)) * 0.01",
                "CAST(n AS DECIMAL(19,0)) * 0.0000000001",
                "CAST(n AS DECIMAL(19,0)) * 0.000000000000000001",
                "CAST(n AS DECIMAL(19,0)) * 0.0000000000000000000001",
                "CAST(n AS DECIMAL(19,0)) * 4294967296",
                "CAST(n AS DECIMAL(19,0)) * 123456789012345.678",
                "CAST(n / 1e19 AS DECIMAL(38,38))"));
    for (String fields :
        "DAY,HOUR,MINUTE,SECOND,DAY TO HOUR,DAY TO MINUTE,DAY TO SECOND,HOUR TO MINUTE,HOUR TO SECOND,MINUTE TO SECOND"
            .split(",", -1)) {
      values.add("CAST(" + micros + " AS INTERVAL " + fields + ")");
    }
    values.add("INTERVAL '-106751991 04:00:54.775808' DAY TO SECOND");
    for (String fields : List.of("YEAR", "MONTH", "YEAR TO MONTH")) {
      values.add(
          "CAST(make_ym_interval(0, CAST(n % 2147483648 AS INT)) AS INTERVAL " + fields + ")");
    }
    if (spark.atLeast(4, 0)) {
      values.add("make_interval(0, n % 30, 0, n % 3, n % 5, n % 7, n % 100000 / 1000)");
    }
    if (spark.atLeast(4, 1)) {
      values.add("make_time(pmod(n, 24), pmod(n, 60), pmod(n, 60000000) * 0.000001)");
    }
    assertPrintedAsCast(spark, "time_zone=UTC", values);
  }

  static Stream<Arguments> datesAndTimestamps() {
    return Stream.of(
        arguments(Spark.main(), "America/Los_Angeles"),
        arguments(Spark.main(), "Australia/Lord_Howe"),
        arguments(Spark.main(), "-3:30"),
        arguments(Spark.main(), "IST"),
        arguments(Spark.legacy(), "Europe/Berlin"));
  }

  @ParameterizedTest
  @MethodSource
  void datesAndTimestamps(Spark spark, String zone) throws SQLException {
    assertPrintedAsCast(
        spark,
        "spark.sql.session.timeZone=" + zone,
        List.of(
            "date_from_unix_date(CAST(n % 2147483648 AS INT))",
            "timestamp_micros(n)",
            "timestamp_millis(n % 4000000000000)",
            "CAST(timestamp_micros(n DIV 2) AS TIMESTAMP_NTZ)"));
  }

  private static void assertPrintedAsCast(Spark spark, String properties, List<String> values)
      throws SQLException {
    String query =
        values.stream()
            .map(value -> value + ", CAST(" + value + " AS STRING)")
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + NUMBERS));
    // Outside ANSI mode Spark casts a small decimal with an exponent.
    try (Connection connection =
            spark.connect(properties + ";spark.sql.ansi.enabled=true;" + Selects.TIME_TYPE);
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      int count = 0;
      for (; rows.next(); count++) {
        for (int i = 0; i < values.size(); i++) {
          assertThat(rows.getString(2 * i + 1))
              .as(values.get(i))
              .isEqualTo(rows.getString(2 * i + 2));
        }
      }
      assertThat(count).isEqualTo(1503);
    }
  }
}
