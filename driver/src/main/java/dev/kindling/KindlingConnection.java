package dev.kindling;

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
   * Opens a connection on a copy of this session: its configuration, temporary views and functions.
   * It shares this connection's hook instances, and is closed on its own. Needs Spark 4.1.
   */
  KindlingConnection cloneSession() throws SQLException;
}
