package dev.kindling.tck.values;

import dev.kindling.tck.support.Spark;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A value of one Spark type, with all that JDBC should say about it. */
record Sample(String sql, int since, String typeName, int jdbcType, Object object, String text) {
  /** Spark 3.5 is 35, and 4.1 is 41. */
  boolean existsOn(Spark spark) {
    return spark.atLeast(since / 10, since % 10);
  }

  /** The samples that a server has. Where {@code object} is a class, only that is compared. */
  static List<Sample> on(Spark spark) {
    String point = "0101000000000000000000F03F0000000000000040";
    byte[] wkb = HexFormat.of().parseHex(point);
    Timestamp noon = Timestamp.valueOf("2021-02-03 12:05:06.000789");
    return Stream.of(
            new Sample("true", 35, "BOOLEAN", Types.BOOLEAN, true, "true"),
            new Sample("-7Y", 35, "TINYINT", Types.TINYINT, -7, "-7"),
            new Sample("300S", 35, "SMALLINT", Types.SMALLINT, 300, "300"),
            new Sample("70000", 35, "INT", Types.INTEGER, 70_000, "70000"),
            new Sample("5000000000", 35, "BIGINT", Types.BIGINT, 5_000_000_000L, "5000000000"),
            new Sample("0.3F", 35, "FLOAT", Types.REAL, 0.3f, "0.3"),
            new Sample("1e10", 35, "DOUBLE", Types.DOUBLE, 1e10, "1.0E10"),
            new Sample("2.750", 35, "DECIMAL", Types.DECIMAL, new BigDecimal("2.750"), "2.750"),
            new Sample("'añ😀'", 35, "STRING", Types.VARCHAR, "añ😀", "añ😀"),
            new Sample(
                "X'7F00AB'", 35, "BINARY", Types.VARBINARY, new byte[] {127, 0, -85}, "7F00AB"),
            new Sample(
                "DATE'2022-08-09'",
                35,
                "DATE",
                Types.DATE,
                Date.valueOf("2022-08-09"),
                "2022-08-09"),
            new Sample(
                "TIMESTAMP'" + noon + "'", 35, "TIMESTAMP", Types.TIMESTAMP, noon, noon.toString()),
            new Sample(
                "TIMESTAMP_NTZ'" + noon + "'",
                35,
                "TIMESTAMP_NTZ",
                Types.TIMESTAMP,
                noon,
                noon.toString()),
            new Sample(
                "TIME'01:02:03.000004'",
                41,
                "TIME",
                Types.TIME,
                Time.valueOf("01:02:03"),
                "01:02:03.000004"),
            new Sample(
                "INTERVAL '2-7' YEAR TO MONTH",
                35,
                "INTERVAL YEAR TO MONTH",
                Types.OTHER,
                Period.of(2, 7, 0),
                "INTERVAL '2-7' YEAR TO MONTH"),
            new Sample(
                "INTERVAL '-3 04:05:06' DAY TO SECOND",
                35,
                "INTERVAL DAY TO SECOND",
                Types.OTHER,
                Duration.parse("-P3DT4H5M6S"),
                "INTERVAL '-3 04:05:06' DAY TO SECOND"),
            new Sample(
                "make_interval(1, 0, 0, 2)",
                40,
                "INTERVAL",
                Types.OTHER,
                "1 years 2 days",
                "1 years 2 days"),
            new Sample(
                "array(1.5, NULL)",
                35,
                "ARRAY<DECIMAL(2,1)>",
                Types.ARRAY,
                Array.class,
                "[1.5,null]"),
            new Sample(
                "named_struct('a', 1, 'a', 'x')",
                35,
                "STRUCT<a:INT,a:STRING>",
                Types.STRUCT,
                Struct.class,
                "{\"a\":1,\"a\":\"x\"}"),
            new Sample(
                "map(2, true)",
                35,
                "MAP<INT,BOOLEAN>",
                Types.OTHER,
                Map.of(2, true),
                "{\"2\":true}"),
            new Sample(
                "parse_json('{\"k\":[true,0.5]}')",
                40,
                "VARIANT",
                Types.OTHER,
                "{\"k\":[true,0.5]}",
                "{\"k\":[true,0.5]}"),
            new Sample(
                "st_geomfromwkb(X'" + point + "')", 42, "GEOMETRY", Types.VARBINARY, wkb, point),
            new Sample(
                "st_geogfromwkb(X'" + point + "')", 42, "GEOGRAPHY", Types.VARBINARY, wkb, point),
            new Sample("NULL", 35, "VOID", Types.NULL, null, null))
        .filter(sample -> sample.existsOn(spark))
        .toList();
  }

  /** Two rows with a column {@code c1}, {@code c2}... for each sample: its value, and then null. */
  static String query(List<Sample> samples) {
    return IntStream.range(0, samples.size())
        .mapToObj(i -> "IF(id = 0, %s, NULL) AS c%d".formatted(samples.get(i).sql, i + 1))
        .collect(Collectors.joining(", ", "SELECT ", " FROM range(0, 2, 1, 1)"));
  }
}
