package dev.kindling.statement;

import dev.kindling.arrow.Batch;
import dev.kindling.errors.Failures;
import dev.kindling.results.BatchSource;
import dev.kindling.transport.Result;
import dev.kindling.transport.SparkException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Feeds a result set from the server. */
final class ResultBatches implements BatchSource {
  private final Result result;

  ResultBatches(Result result) {
    this.result = result;
  }

  @Override
  public @Nullable Batch next() throws SQLException {
    try {
      return result.next();
    } catch (SparkException e) {
      throw Failures.translate(e);
    }
  }

  @Override
  public void close() {
    result.close();
  }
}
