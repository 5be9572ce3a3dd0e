package dev.kindling.tck.values;

import static dev.kindling.tck.support.Queries.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving through a result, forward only or scrolling. */
class CursorIT {
  private static Connection connection;

  @BeforeAll
  static void connect() throws SQLException {
    connection = Spark.main().connect("spark.sql.execution.arrow.maxRecordsPerBatch=3");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  private static ResultSet numbered(int count, int type) throws SQLException {
    return connection
        .createStatement(type, ResultSet.CONCUR_READ_ONLY)
        .executeQuery("SELECT id + 1 FROM range(" + count + ")");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 10})
  void aForwardOnlyResultKnowsWhereItIs(int count) throws SQLException {
    try (ResultSet rows = numbered(count, ResultSet.TYPE_FORWARD_ONLY)) {
      for (int position = 0; position <= count + 1; position++) {
        assertAt(rows, position, count);
        assertThat(rows.next()).isEqualTo(position < count);
      }
      assertFails("24000", rows::previous);
      assertFails("24000", rows::beforeFirst);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10})
  void aScrollableResultFollowsRandomMoves(int count) throws SQLException {
    Random random = new Random(count);
    try (ResultSet rows = numbered(count, ResultSet.TYPE_SCROLL_INSENSITIVE)) {
      int position = 0;
      for (int move = 0; move < 500; move++) {
        int n = random.nextInt(-count - 2, count + 3);
        int kind = random.nextInt(6);
        boolean onRow =
            switch (kind) {
              case 0 -> rows.next();
              case 1 -> rows.previous();
              case 2 -> rows.relative(n);
              case 3 -> rows.absolute(n);
              case 4 -> rows.first();
              default -> rows.last();
            };
        int[] targets = {
          position + 1, position - 1, position + n, n < 0 ? count + 1 + n : n, 1, count
        };
        position = Math.max(0, Math.min(targets[kind], count + 1));
        assertThat(onRow).isEqualTo(position >= 1 && position <= count);
        assertAt(rows, position, count);
      }
      rows.afterLast();
      assertAt(rows, count + 1, count);
    }
  }

  private static void assertAt(ResultSet rows, int position, int count) throws SQLException {
    boolean onRow = position >= 1 && position <= count;
    assertThat(rows.isBeforeFirst()).isEqualTo(count > 0 && position == 0);
    assertThat(rows.isFirst()).isEqualTo(onRow && position == 1);
    assertThat(rows.isLast()).isEqualTo(onRow && position == count);
    assertThat(rows.isAfterLast()).isEqualTo(count > 0 && position > count);
    assertThat(rows.getRow()).isEqualTo(onRow ? position : 0);
    if (onRow) {
      assertThat(rows.getInt(1)).isEqualTo(position);
    } else {
      assertFails("24000", () -> rows.getInt(1));
    }
  }

  @Test
  void aScrollableResultStopsAtItsShareOfTheHeap() {
    Command.Result result = Jvm.java().heap("64m").run(ScrollToEnd.class, Spark.main().url());

    assertThat(result.output()).startsWith("54000").contains("TYPE_FORWARD_ONLY");
  }

  static final class ScrollToEnd {
    public static void main(String[] arguments) {
      try (Connection connection = DriverManager.getConnection(arguments[0])) {
        connection
            .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
            .executeQuery("SELECT repeat('x', 100) FROM range(1000000)")
            .last();
      } catch (SQLException e) {
        System.out.println(e.getSQLState() + " " + e.getMessage());
      }
    }
  }

  @Test
  void aFailedResultNeverEndsQuietly() throws SQLException {
    ResultSet rows = connection.createStatement().executeQuery(FAILS_LATE);

    assertThat(rows.next()).isTrue();
    assertThatThrownBy(rows::next).hasMessageContaining("late");
    assertThatThrownBy(rows::next).hasMessageContaining("late");
  }

  @Test
  void labelsPreferTheSameSpellingAndThenTheFirstColumn() throws SQLException {
    ResultSet row = Selects.row(connection, "1 AS id, 2 AS ID, 3 AS id");

    assertThat(List.of(row.getInt("id"), row.getInt("ID"), row.getInt("Id")))
        .containsExactly(1, 2, 1);
    assertThatThrownBy(() -> row.getInt("name")).hasMessageContainingAll("name", "id, ID, id");
    assertFails("HY024", () -> row.getInt(null));
    assertFails("07009", () -> row.getInt(0));
    assertFails("07009", () -> row.getInt(4));
    assertFails("HYC00", () -> row.updateInt(1, 1));
    row.close();
    assertFails("24000", () -> row.getInt(1));
    assertFails("24000", row::next);
  }

  /** The second partition fails once the first has had time to arrive. */
  static final String FAILS_LATE =
      "SELECT IF(id = 0, 'fine', raise_error('late' || java_method('java.lang.Thread', 'sleep', 500L))) FROM range(0, 2, 1, 2)";
}
