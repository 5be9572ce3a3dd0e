package dev.kindling.tck.values;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.values.Selects.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Arrays, structs, maps and the types that are stored as them. */
class NestedIT {
  @ParameterizedTest
  @MethodSource(Selects.SERVERS)
  void nestedValuesKeepNullsAndOutliveTheirConnection(Spark spark) throws SQLException {
    Array texts;
    Array arrays;
    Struct struct;
    Map<?, ?> map;
    try (Connection connection = spark.connect()) {
      ResultSet row =
          row(
              connection,
              "array('a\"b', NULL), array(array(4), NULL), named_struct('on', DATE'2019-07-21'), map('z', CAST(NULL AS INT), 'a', 1)");
      texts = row.getArray(1);
      arrays = row.getArray(2);
      struct = (Struct) row.getObject(3);
      map = row.getObject(4, Map.class);
      assertThat(row.next()).isFalse();
    }

    assertThat((Object[]) texts.getArray()).containsExactly("a\"b", null);
    assertThat(texts).hasToString("[\"a\\\"b\",null]");
    assertThat(texts.getBaseTypeName()).isEqualTo("STRING");
    Object[] inner = (Object[]) arrays.getArray();
    assertThat((Object[]) ((Array) inner[0]).getArray()).containsExactly(4);
    assertThat(inner[1]).isNull();
    assertThat(struct.getAttributes(null)).containsExactly(Date.valueOf("2019-07-21"));
    assertThat(struct).hasToString("{\"on\":\"2019-07-21\"}");
    assertThat(struct.getSQLTypeName()).isEqualTo("STRUCT<on:DATE>");
    assertThat(map.keySet().toArray()).containsExactly("z", "a");
    assertThat(map.values().toArray()).containsExactly(null, 1);
    assertThat(map).hasToString("{\"z\":null,\"a\":1}");
  }

  @Test
  void jsonIsValidWhateverTheElements() throws SQLException {
    try (Connection connection = Spark.main().connect()) {
      ResultSet row =
          row(
              connection,
              "array(double('nan'), 1e21), map(array(1), X'FF'), named_struct('\\n', '\\u0001\\\\', 'i', INTERVAL '1' DAY, 'e', struct(), 'v', array(NULL))");

      assertThat(row.getString(1)).isEqualTo("[\"NaN\",1.0E21]");
      assertThat(row.getString(2)).isEqualTo("{\"[1]\":\"FF\"}");
      assertThat(row.getString(3))
          .isEqualTo("{\"\\n\":\"\\u0001\\\\\",\"i\":\"INTERVAL '1' DAY\",\"e\":{},\"v\":[null]}");
    }
  }

  @Test
  void anArrayGivesSlicesAndResultSets() throws SQLException {
    try (Connection connection = Spark.main().connect()) {
      ResultSet rows = row(connection, "sequence(id * 10, id * 10 + 3) FROM range(0, 2, 1, 1)");
      rows.next();
      Array array = rows.getArray(1);

      assertThat(array.getBaseType()).isEqualTo(Types.BIGINT);
      assertThat((Object[]) array.getArray(3, 9)).containsExactly(12L, 13L);
      assertThat(Sql.lines(array.getResultSet(2, 2), "INDEX", "VALUE"))
          .containsExactly("2|11", "3|12");
      assertThat(array.getResultSet(5, 1).next()).isFalse();
      assertFails("HY024", () -> array.getArray(0, 1));
      assertFails("HY024", () -> array.getArray(1, -1));
      assertFails("HYC00", () -> array.getArray(Map.of("x", String.class)));
      array.free();
      assertFails("HY010", array::getArray);
    }
  }

  @Test
  void aVariantPrintsAsSparkPrintsIt() throws SQLException {
    assumeTrue(Spark.main().atLeast(4, 0));
    String wide =
        IntStream.range(0, 300)
            .mapToObj(i -> "\"key%d\":[%d]".formatted(i, i * i * i))
            .collect(Collectors.joining(",", "{", "}"));
    Stream<String> parsed =
        Stream.of(
                "null",
                "[]",
                "{}",
                "-1.50",
                "1e300",
                "12345678901234567890.5",
                "12345678901.25",
                "5000000000",
                "{\"b\":false,\"a\":\"é\\\\n\"}",
                "\"" + "long".repeat(20_000) + "\"",
                wide,
                "[".repeat(500) + "]".repeat(500))
            .map(json -> "parse_json('" + json + "')");
    Stream<String> cast =
        Stream.of(
                "0.3F",
                "X'00FF10'",
                "DATE'0008-06-05'",
                "TIMESTAMP'2021-02-03 04:05:06.7'",
                "TIMESTAMP_NTZ'2021-02-03 04:05:00'")
            .map(value -> "CAST(" + value + " AS VARIANT)");
    List<String> variants = Stream.concat(parsed, cast).toList();

    try (Connection connection = Spark.main().connect()) {
      ResultSet rows =
          connection
              .createStatement()
              .executeQuery(
                  "SELECT v, to_json(v), array(v) FROM (SELECT explode(array("
                      + String.join(",", variants)
                      + ")) AS v)");
      for (String variant : variants) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1)).as(variant).isEqualTo(rows.getString(2));
        assertThat(rows.getString(3)).isEqualTo("[" + rows.getString(2) + "]");
      }
    }
  }

  @Test
  void aUserDefinedTypeReadsAsWhatStoresIt() throws SQLException {
    assumeTrue(Spark.main().atLeast(4, 0));
    String vectors =
        """
        {"type":"array","containsNull":true,"elementType":{"type":"udt","pyClass":"shapes.Point",\
        "serializedClass":"","sqlType":{"type":"array","elementType":"double","containsNull":true}}}""";
    try (Connection connection = Spark.main().connect()) {
      ResultSet row = row(connection, "from_json('[[1.5,2]]', '" + vectors + "')[0]");

      assertThat(row.getMetaData().getColumnTypeName(1)).isEqualTo("ARRAY<DOUBLE>");
      assertThat((Object[]) row.getArray(1).getArray()).containsExactly(1.5, 2.0);
    }
  }
}
