package dev.kindling.tck.writes;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Sql.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.KindlingConnection;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeStampMilliVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InsertArrowIT {
  /** Batches of two rows, with an unsigned column and a timestamp without a zone. */
  private static byte[] stream(String idColumn, int batches) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RootAllocator memory = new RootAllocator();
        TimeStampMilliVector at = new TimeStampMilliVector("at time", memory);
        UInt1Vector id = new UInt1Vector(idColumn, memory);
        VectorSchemaRoot root = VectorSchemaRoot.of(at, id);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, out)) {
      writer.start();
      for (int batch = 0; batch < batches; batch++) {
        at.setSafe(0, 1000);
        id.setSafe(0, 200 + batch);
        root.setRowCount(2);
        writer.writeBatch();
      }
    }
    return out.toByteArray();
  }

  private static long insert(Connection connection, String table, byte[] stream)
      throws SQLException {
    return connection
        .unwrap(KindlingConnection.class)
        .insertArrow(table, new ByteArrayInputStream(stream));
  }

  @Test
  void aTimeThatSparkWouldCutIsRefused() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RootAllocator memory = new RootAllocator();
        TimeNanoVector at = new TimeNanoVector("at", memory);
        VectorSchemaRoot root = VectorSchemaRoot.of(at);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, out);
        Connection connection = Spark.main().connect()) {
      at.setSafe(0, 1001);
      root.setRowCount(1);
      writer.writeBatch();
      writer.end();
      assertThatThrownBy(() -> insert(connection, "t", out.toByteArray()))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("finer than a microsecond");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void appendsEveryBatchByNameOrNothing(boolean legacy) throws Exception {
    try (Connection connection =
        (legacy ? Spark.legacy() : Spark.main()).connectInNewSchema("time_zone=Asia/Tokyo")) {
      Sql.run(
          connection,
          "CREATE TABLE t (id BIGINT, s STRING DEFAULT 'd', `at time` TIMESTAMP) USING parquet");
      byte[] three = stream("ID", 3);
      assertThat(insert(connection, connection.getSchema() + ".`t`", three)).isEqualTo(6);
      assertThat(insert(connection, "t", stream("id", 0))).isZero();

      assertFails("25000", connection::rollback);
      assertThatThrownBy(() -> insert(connection, "t", stream("other", 1)))
          .hasMessageContaining("`other`");
      assertFails("22000", () -> insert(connection, "t", Arrays.copyOf(three, three.length - 20)));
      assertFails("42601", () -> insert(connection, "t SELECT 1 --", three));
      assertFails("42601", () -> insert(connection, "`tt", three));
      assertFails("42601", () -> insert(connection, "\"t\"", three));
      connection.rollback(); // None of these was sent, so it does not fail.
      connection.setReadOnly(true);
      assertFails("25006", () -> insert(connection, "t", three));

      assertThat(
              lines(
                  connection,
                  "SELECT count(*), sum(id), max(s), unix_seconds(max(`at time`)) FROM t"))
          .containsExactly("6|603|d|" + (1 - 9 * 3600));
    }
  }
}
