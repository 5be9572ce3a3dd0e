package dev.kindling.tck.values;

import static dev.kindling.tck.support.Queries.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each Spark type, crossed with each getter and with what the metadata says. */
class EveryTypeIT {
  static Stream<Arguments> encodings() {
    String arrow = "spark.sql.execution.arrow.";
    return Stream.of(
        arguments(Spark.main(), ""),
        arguments(Spark.main(), arrow + "useLargeVarTypes=true"),
        arguments(Spark.main(), arrow + "compression.codec=zstd"),
        arguments(Spark.legacy(), ""));
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void aTypeGivesItsObjectItsTextAndItsDescription(Spark spark, String encoding) throws Exception {
    List<Sample> samples = Sample.on(spark);
    try (Connection connection = spark.connect(Selects.TIME_TYPE + ";" + encoding);
        ResultSet rows = connection.createStatement().executeQuery(Sample.query(samples))) {
      ResultSetMetaData columns = rows.getMetaData();
      assertThat(rows.next()).isTrue();
      for (int column = 1; column <= samples.size(); column++) {
        Sample sample = samples.get(column - 1);
        assertThat(columns.getColumnTypeName(column)).isEqualTo(sample.typeName());
        assertThat(columns.getColumnType(column)).as(sample.sql()).isEqualTo(sample.jdbcType());
        assertThat(rows.getString(column)).isEqualTo(sample.text());
        Object object = rows.getObject(column);
        if (sample.object() instanceof Class<?> type) {
          assertThat(object).isInstanceOf(type).hasToString(sample.text());
        } else {
          assertThat(object).isEqualTo(sample.object());
        }
        if (object != null) {
          assertThat(object).isInstanceOf(Class.forName(columns.getColumnClassName(column)));
          assertThat(columns.getColumnDisplaySize(column))
              .isGreaterThanOrEqualTo(sample.text().length());
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Selects.SERVERS)
  void aGetterAnswersOrRefusesAlikeByIndexAndByLabel(Spark spark) throws Exception {
    List<Sample> samples = Sample.on(spark);
    try (Connection connection = spark.connect(Selects.TIME_TYPE);
        ResultSet rows = connection.createStatement().executeQuery(Sample.query(samples))) {
      for (boolean nulls : new boolean[] {false, true}) {
        assertThat(rows.next()).isTrue();
        for (Method byIndex : getters()) {
          Method byLabel = ResultSet.class.getMethod(byIndex.getName(), String.class);
          for (int column = 1; column <= samples.size(); column++) {
            String outcome = outcome(rows, byIndex, column);
            assertThat(outcome).isEqualTo(outcome(rows, byLabel, "C" + column));
            if (nulls) {
              assertThat(outcome).as(byIndex.getName()).isIn("null", "false", "0", "0.0");
            }
            assertThat(rows.wasNull()).isEqualTo(nulls || samples.get(column - 1).text() == null);
          }
        }
      }
    }
  }

  private static List<Method> getters() {
    Set<Class<?>> absent = Set.of(Ref.class, RowId.class, SQLXML.class);
    return Arrays.stream(ResultSet.class.getMethods())
        .filter(method -> method.getName().startsWith("get"))
        .filter(method -> Arrays.equals(method.getParameterTypes(), new Class<?>[] {int.class}))
        .filter(method -> !absent.contains(method.getReturnType()))
        .toList();
  }

  private static String outcome(ResultSet rows, Method getter, Object column) throws Exception {
    Object value;
    try {
      value = getter.invoke(rows, column);
    } catch (InvocationTargetException e) {
      assertThat(e.getCause()).isInstanceOf(SQLDataException.class);
      return e.getCause().getMessage();
    }
    if (value instanceof Clob clob) {
      value = clob.getCharacterStream();
    } else if (value instanceof Blob blob) {
      value = blob.getBinaryStream();
    }
    if (value instanceof InputStream stream) {
      value = stream.readAllBytes();
    } else if (value instanceof Reader reader) {
      value = new BufferedReader(reader).readLine();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  @ParameterizedTest
  @MethodSource(Selects.SERVERS)
  void aCachedRowSetKeepsEveryTypeAfterTheConnectionCloses(Spark spark) throws Exception {
    List<Sample> samples = Sample.on(spark);
    CachedRowSet cached = RowSetProvider.newFactory().createCachedRowSet();
    try (Connection connection = spark.connect(Selects.TIME_TYPE)) {
      cached.populate(connection.createStatement().executeQuery(Sample.query(samples)));
    }

    for (CachedRowSet copy : List.of(cached, cached.createCopy())) {
      // Without a type map, the JDK's getObject fails on any driver's Struct.
      copy.setTypeMap(Map.of());
      assertThat(copy.size()).isEqualTo(2);
      assertThat(copy.next()).isTrue();
      for (int column = 1; column <= samples.size(); column++) {
        Object expected = samples.get(column - 1).object();
        Object kept = copy.getObject("c" + column);
        if (expected == Array.class) {
          assertThat((Object[]) ((Array) kept).getArray())
              .containsExactly(new BigDecimal("1.5"), null);
        } else if (expected == Struct.class) {
          assertThat(((Struct) kept).getAttributes()).containsExactly(1, "x");
        } else {
          assertThat(kept).isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Selects.SERVERS)
  void metadataTellsWhatWasDeclared(Spark spark) throws SQLException {
    try (Connection connection = spark.connectInNewSchema()) {
      Sql.run(
          connection,
          "CREATE TABLE t (v VARCHAR(12), c CHAR(2), d DECIMAL(7,3), s STRING) USING parquet");
      ResultSetMetaData columns =
          connection.createStatement().executeQuery("SELECT *, 1 AS `o n e` FROM t").getMetaData();

      List<String> described = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        described.add(
            "%s %s(%d,%d) signed=%s nullable=%d"
                .formatted(
                    columns.getColumnName(i),
                    columns.getColumnTypeName(i),
                    columns.getPrecision(i),
                    columns.getScale(i),
                    columns.isSigned(i),
                    columns.isNullable(i)));
      }
      assertThat(described)
          .containsExactly(
              "v VARCHAR(12,0) signed=false nullable=1",
              "c CHAR(2,0) signed=false nullable=1",
              "d DECIMAL(7,3) signed=true nullable=1",
              "s STRING(2147483647,0) signed=false nullable=1",
              "o n e INT(10,0) signed=true nullable=0");
      assertFails("07009", () -> columns.getTableName(6));
    }
  }
}
