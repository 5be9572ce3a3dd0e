package dev.kindling;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a statement offers beyond JDBC. Get it with {@link Statement#unwrap}. */
public interface KindlingStatement extends Statement {
  /**
   * The id of the running or latest execution, as the Spark UI and the server's log show it, or
   * null before the first. Any thread may ask.
   */
  @Nullable String getOperationId() throws SQLException;

  /**
   * Reports the progress of later executions, which Spark 4 sends about every two seconds. The
   * listener runs on the thread that waits for the result. What it throws is logged and dropped.
   *
   * @param listener null for none
   */
  void setProgressListener(@Nullable Consumer<QueryProgress> listener) throws SQLException;
}
