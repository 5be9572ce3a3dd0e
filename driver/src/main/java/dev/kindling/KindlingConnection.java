package dev.kindling;

import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a connection offers beyond JDBC. Get it with {@link Connection#unwrap}. */
public interface KindlingConnection extends Connection {
  /** The id that the {@code session_id} property takes to join this connection's session. */
  String getSessionId() throws SQLException;

  /**
   * Reads session configuration, in one call. A key that is neither set nor has a default maps to
   * null.
   */
  Map<String, @Nullable String> getConfig(Collection<String> keys) throws SQLException;

  /** The same as {@link #getConfig(Collection)}. */
  Map<String, @Nullable String> getConfig(String... keys) throws SQLException;

  /**
   * Sets session configuration, in one call. Spark applies the entries in order, and stops at the
   * first that it refuses.
   */
  void setConfig(Map<String, String> values) throws SQLException;

  /**
   * Appends an Arrow IPC stream to a table as one write, and returns the number of rows. Columns
   * match by name and are cast as INSERT casts them. The caller closes the stream.
   *
   * @param table the name as SQL has it, such as {@code sales.`order lines`}
   */
  long insertArrow(String table, InputStream stream) throws SQLException;

  /**
   * Opens a connection on a copy of this session: its configuration, temporary views and functions.
   * It shares this connection's hook instances, and is closed on its own. Needs Spark 4.1.
   */
  KindlingConnection cloneSession() throws SQLException;
}
