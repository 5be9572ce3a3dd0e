package dev.kindling.results;

import dev.kindling.arrow.Batch;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where a result's batches come from. */
public interface BatchSource {
  /** Waits for the next batch. Null means that the result is whole, and nothing else. */
  @Nullable Batch next() throws SQLException;

  /** No more batches are wanted. Any thread may call this, and more than once. */
  void close();
}
