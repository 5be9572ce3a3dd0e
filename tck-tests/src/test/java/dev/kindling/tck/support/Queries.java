package dev.kindling.tck.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short forms for the statements that a test runs on its way. */
public final class Queries {
  private Queries() {}

  /** The first value of a result of one row. */
  public static String text(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      assertThat(rows.next()).as("a row").isTrue();
      String value = rows.getString(1);
      assertThat(rows.next()).as("a second row").isFalse();
      return value;
    }
  }

  /** Reads on while the first column counts up from {@code first}, and returns where it ended. */
  public static long readInOrder(ResultSet rows, long first) throws SQLException {
    long expected = first;
    for (; rows.next(); expected++) {
      if (rows.getLong(1) != expected) {
        throw new AssertionError("Row " + expected + " holds " + rows.getLong(1));
      }
    }
    return expected;
  }

  public static long readInOrder(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return readInOrder(statement.executeQuery(sql), 0);
    }
  }

  /** Asserts that the call throws an {@code SQLException} with this state. */
  public static AbstractThrowableAssert<?, ? extends Throwable> assertFails(
      String sqlState, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOf(SQLException.class)
        .hasFieldOrPropertyWithValue("SQLState", sqlState);
  }
}
