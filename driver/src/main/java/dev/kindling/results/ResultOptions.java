package dev.kindling.results;

import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a statement asks of its result. By default that is all rows, forward only. */
public final class ResultOptions {
  @Nullable Statement statement;
  long maxRows;
  int maxFieldSize;
  int fetchSize;
  boolean scrollable;
  @Nullable Runnable onClose;

  public ResultOptions statement(Statement statement) {
    this.statement = statement;
    return this;
  }

  /** Zero is no limit. */
  public ResultOptions maxRows(long maxRows) {
    this.maxRows = maxRows;
    return this;
  }

  /** Zero is no limit. */
  public ResultOptions maxFieldSize(int maxFieldSize) {
    this.maxFieldSize = maxFieldSize;
    return this;
  }

  public ResultOptions fetchSize(int fetchSize) {
    this.fetchSize = fetchSize;
    return this;
  }

  public ResultOptions scrollable(boolean scrollable) {
    this.scrollable = scrollable;
    return this;
  }

  /** Runs once, on the thread that closes the result set, with no lock held. */
  public ResultOptions onClose(Runnable onClose) {
    this.onClose = onClose;
    return this;
  }
}
