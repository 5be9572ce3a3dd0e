package dev.kindling.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Inserts rows of two columns, as one batch. A driver without batches inserts a few rows one by
 * one, so the time is given for a row.
 */
record Insert(int rows) implements Work.WithFloor {
  private static final int ROWS_WITHOUT_BATCHES = 5;

  @Override
  public void prepare(Tables tables) {
    for (Client client : Client.values()) {
      tables.createEmpty(client.table(), "id BIGINT, name STRING");
    }
  }

  @Override
  public long run(Target target, Values values) throws SQLException {
    Connection connection = target.connection();
    int written =
        connection.getMetaData().supportsBatchUpdates() ? insertBatch(target) : insertEach(target);
    if (values.checking()) {
      String check =
          "SELECT count(DISTINCT id) = %d AND bool_and(name = concat('name ', id)) AND count(*) = count(DISTINCT id) FROM %s"
              .formatted(written, target.table());
      new Query(check, Getter.OBJECT).run(target, values);
    }
    return written;
  }

  private int insertBatch(Target target) throws SQLException {
    try (PreparedStatement insert =
        target.connection().prepareStatement("INSERT INTO " + target.table() + " VALUES (?, ?)")) {
      for (int id = 0; id < rows; id++) {
        insert.setLong(1, id);
        insert.setString(2, name(id));
        insert.addBatch();
      }
      insert.executeBatch();
    }
    return rows;
  }

  private static int insertEach(Target target) throws SQLException {
    try (Statement insert = target.connection().createStatement()) {
      for (int id = 0; id < ROWS_WITHOUT_BATCHES; id++) {
        insert.execute("INSERT INTO %s VALUES (%d, '%s')".formatted(target.table(), id, name(id)));
      }
    }
    return ROWS_WITHOUT_BATCHES;
  }

  @Override
  public long runBare(BareClient client) {
    client.upload(Client.FLOOR.table(), rows, Insert::name);
    return rows;
  }

  private static String name(int id) {
    return "name " + id;
  }
}
