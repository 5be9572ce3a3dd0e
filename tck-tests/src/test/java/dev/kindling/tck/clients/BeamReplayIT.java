package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.KindlingDriver;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.TimeZone;
import org.apache.commons.dbcp2.BasicDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The calls of Beam's JdbcIO, through the real DBCP pool that it uses. Beam itself is not run. */
class BeamReplayIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void readRows() throws SQLException {
    try (BasicDataSource pool = pool();
        Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      try (PreparedStatement query =
          connection.prepareStatement(
              "SELECT name, born, seen FROM people WHERE id >= ? AND id < ?",
              ResultSet.TYPE_FORWARD_ONLY,
              ResultSet.CONCUR_READ_ONLY)) {
        ResultSetMetaData schema = query.getMetaData();
        assertThat(schema.getPrecision(1)).isEqualTo(Integer.MAX_VALUE);
        assertThat(schema.getColumnType(2)).isEqualTo(Types.DATE);
        assertThat(schema.isNullable(3)).isEqualTo(ResultSetMetaData.columnNullable);

        query.setFetchSize(50_000);
        query.setLong(1, 1);
        query.setLong(2, 2);
        ResultSet row = query.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getObject(2, LocalDate.class)).isEqualTo(LocalDate.of(1990, 2, 3));
        assertThat(row.getTimestamp(3, Calendar.getInstance(TimeZone.getTimeZone("UTC"))))
            .isEqualTo(Timestamp.valueOf("2024-05-06 07:08:09"));
        assertThat(row.next()).isFalse();
      }
    }
  }

  @Test
  void write() throws SQLException {
    try (BasicDataSource pool = pool()) {
      for (int bundle = 0; bundle < 2; bundle++) {
        try (Connection connection = pool.getConnection();
            PreparedStatement insert =
                connection.prepareStatement("INSERT INTO visits(id, note, day) VALUES(?, ?, ?)")) {
          connection.setAutoCommit(false);
          for (int i = 0; i < 1000; i++) {
            insert.clearParameters();
            insert.setInt(1, bundle * 1000 + i);
            insert.setString(2, "beam");
            insert.setNull(3, Types.DATE);
            insert.addBatch();
          }
          insert.executeBatch();
          connection.commit();
        }
      }
      assertThat(pool.getNumIdle()).isEqualTo(1);
    }

    assertThat(PEOPLE.visits(0, 9999)).hasSize(2000).doesNotHaveDuplicates();
  }

  private static BasicDataSource pool() {
    BasicDataSource pool = new BasicDataSource();
    pool.setDriverClassName(KindlingDriver.class.getName());
    pool.setUrl(PEOPLE.url());
    return pool;
  }
}
