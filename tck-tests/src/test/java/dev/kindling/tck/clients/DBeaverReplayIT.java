package dev.kindling.tck.clients;

import static dev.kindling.tck.support.Sql.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The calls of DBeaver's generic driver, in its order. DBeaver itself is not run. */
class DBeaverReplayIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void connectsAndOpensTheTree() throws SQLException {
    assertThat(DriverManager.getDriver(PEOPLE.url()).getPropertyInfo(null, new Properties()))
        .extracting(property -> property.name)
        .contains("token");

    try (Connection connection = DriverManager.getConnection(PEOPLE.url(), "ann", "")) {
      connection.setAutoCommit(true);
      DatabaseMetaData tree = connection.getMetaData();
      assertThat(tree.getIdentifierQuoteString()).isEqualTo("`");
      assertThat(lines(tree.getTypeInfo(), "TYPE_NAME")).contains("STRING", "INT");
      String catalog = connection.getCatalog();
      String schema = PEOPLE.schema();

      assertThat(lines(tree.getCatalogs())).containsExactly(catalog);
      assertThat(lines(tree.getSchemas(catalog, "%"), "TABLE_SCHEM")).contains(schema);
      assertThat(lines(tree.getTables(catalog, schema, "%", null), "TABLE_NAME", "TABLE_TYPE"))
          .containsExactly("people|TABLE", "visits|TABLE");
      assertThat(lines(tree.getColumns(catalog, schema, "visits", "%"), "COLUMN_NAME", "TYPE_NAME"))
          .containsExactly("id|INT", "note|STRING", "day|DATE");
      assertThat(lines(tree.getPrimaryKeys(catalog, schema, "visits"))).isEmpty();
      assertThat(lines(tree.getImportedKeys(catalog, schema, "visits"))).isEmpty();
      assertThat(lines(tree.getIndexInfo(catalog, schema, "visits", false, true))).isEmpty();
      assertThat(lines(tree.getFunctions(catalog, schema, "%"))).isEmpty();
      assertThat(lines(tree.getProcedures(catalog, schema, "%"))).isEmpty();
      assertThat(connection.isValid(10_000)).isTrue();
      assertThat((Throwable) connection.getWarnings()).isNull();
    }
  }

  @Test
  void showsTheGridAPageAtATime() throws SQLException {
    try (Connection connection = DriverManager.getConnection(PEOPLE.url());
        Statement statement =
            connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
      for (int rows : new int[] {200, 400}) {
        statement.setMaxRows(rows);
        assertThat(statement.execute("SELECT * FROM range(1000000000)")).isTrue();
        assertThat(lines(statement.getResultSet())).hasSize(rows);
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
      }

      statement.execute(
          "SELECT p.* FROM spark_catalog.%s.people p ORDER BY id".formatted(PEOPLE.schema()));
      ResultSet row = statement.getResultSet();
      row.next();
      List<String> knownTypes = lines(connection.getMetaData().getTypeInfo(), "TYPE_NAME");
      assertThat(row.getLong(1)).isEqualTo(1);
      assertThat(row.getDate(3)).hasToString("1990-02-03");
      assertThat(row.getObject(4)).hasToString("2024-05-06 07:08:09.0");
      assertThat(row.getArray(6).getBaseTypeName()).isIn(knownTypes);
      // A struct whose type name is a known one would show as [].
      assertThat(((Struct) row.getObject(7)).getSQLTypeName()).isNotIn(knownTypes);
      assertThat(row.getObject(7)).hasToString("{\"city\":\"Oslo\"}");
    }
  }

  @Test
  void savesANewRowWithNestedCells() throws SQLException {
    try (Connection connection = Spark.main().connectInNewSchema()) {
      Sql.run(
          connection,
          "CREATE TABLE t (tags ARRAY<STRING>, home STRUCT<city: STRING>) USING parquet");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO t (tags,home)\n\tVALUES (?,?)")) {
        insert.setObject(1, connection.createArrayOf("STRING", new Object[] {"x"}), Types.ARRAY);
        insert.setObject(
            2,
            connection.createStruct("STRUCT<city: STRING>", new Object[] {"Rome"}),
            Types.STRUCT);
        insert.addBatch();
        assertThat(insert.executeLargeBatch()).containsExactly(1);
      }

      assertThat(lines(connection, "TABLE t")).containsExactly("[\"x\"]|{\"city\":\"Rome\"}");
    }
  }
}
