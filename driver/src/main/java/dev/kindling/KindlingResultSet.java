package dev.kindling;

import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;

/** What Kindling adds to a result set. Get it with {@code rows.unwrap(KindlingResultSet.class)}. */
public interface KindlingResultSet extends ResultSet {
  /**
   * Hands over the whole result as one Arrow IPC stream, as Spark encoded it. Batches are fetched
   * as the stream is read.
   *
   * <p>Call this in place of reading rows. Closing the stream closes the result set. If the query
   * fails, reading throws an {@link java.io.IOException} whose cause is the {@link SQLException}:
   * the stream never just ends early.
   *
   * @throws SQLException if rows were already read, or the stream was already taken
   */
  InputStream arrowStream() throws SQLException;
}
