package dev.kindling.transport;

import dev.kindling.arrow.Batch;
import dev.kindling.proto.DataType;
import dev.kindling.proto.ExecutePlanResponse.ExecutionProgress;
import dev.kindling.proto.Plan;
import dev.kindling.proto.Relation;
import dev.kindling.transport.SparkException.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A result of any size. Spark gathers each execution's rows in its driver, up to {@code
 * spark.driver.maxResultSize}; so the query runs once into a checkpoint, which is read in pages.
 */
final class PagedResult implements Result {
  private static final long FIRST_PAGE_ROWS = 1000;
  private static final long USUAL_PAGE_BYTES = 128 << 20;

  /** Rows can widen from one page to the next, so pages grow by steps. */
  private static final int GROWTH = 32;

  /**
   * Each page scans the whole checkpoint that it is cut from. One that holds more pages than this
   * is first cut into smaller checkpoints, so that the scans do not grow with the square.
   */
  private static final int PAGES_PER_CHECKPOINT = 32;

  private final Session session;
  private final Patience patience;
  private final Checkpoints checkpoints;
  private final String operationId;
  private final Deque<Slice> slices = new ArrayDeque<>();
  private Consumer<ExecutionProgress> progressListener = progress -> {};
  private volatile Execution current;
  private @Nullable RowNumbers numbers;
  private long position;
  private long pageStart;
  private long pageEnd;
  private long pageRows = FIRST_PAGE_ROWS;
  private long pageBytes = USUAL_PAGE_BYTES;
  private boolean growing = true;
  private boolean complete;

  PagedResult(Session session, Relation query, Patience patience, Checkpoints checkpoints)
      throws SparkException {
    this.session = session;
    this.patience = patience;
    this.checkpoints = checkpoints;
    this.current =
        session.execute(Checkpoints.keep(RowNumbers.withIds(query)), Effect.READ, patience);
    this.operationId = current.operationId();
  }

  @Override
  public String operationId() {
    return operationId;
  }

  @Override
  public void onProgress(Consumer<ExecutionProgress> listener) {
    progressListener = listener;
    current.onProgress(listener);
  }

  @Override
  public DataType.Struct schema() throws SparkException {
    try {
      RowNumbers rows = numbers();
      while (true) {
        try {
          return current.schema();
        } catch (SparkException e) {
          shrinkPage(rows, e);
        }
      }
    } catch (SparkException e) {
      throw fail(e);
    }
  }

  @Override
  public @Nullable Batch next() throws SparkException {
    try {
      RowNumbers rows = numbers();
      while (!complete) {
        checkpoints.requireKept();
        Batch batch;
        try {
          batch = current.next();
        } catch (SparkException e) {
          shrinkPage(rows, e);
          continue;
        }
        if (batch != null) {
          position += batch.rowCount();
          return batch;
        }
        turnPage(rows);
      }
      return null;
    } catch (SparkException e) {
      throw fail(e);
    }
  }

  /** The first call waits for the query, and opens the first page. */
  private RowNumbers numbers() throws SparkException {
    RowNumbers rows = numbers;
    if (rows == null) {
      Relation all = checkpoints.adopt(current);
      rows = new RowNumbers(run(Plans.root(RowNumbers.countPartitions(all))));
      numbers = rows;
      slices.push(new Slice(all, 0, rows.count()));
      openPage(rows);
    }
    return rows;
  }

  private void turnPage(RowNumbers rows) throws SparkException {
    if (position != pageEnd) {
      throw BatchAssembler.damaged("a page ends at row " + position + " instead of " + pageEnd);
    }
    if (position == rows.count()) {
      complete = true;
      close();
      return;
    }
    long bytesPerRow = current.bytesRead() / (pageEnd - pageStart) + 1;
    long fitting = Math.max(1, pageBytes / bytesPerRow);
    growing = fitting > pageRows * GROWTH;
    pageRows = growing ? pageRows * GROWTH : fitting;
    openPage(rows);
  }

  /** Goes on with smaller pages if the server's limit is lower, or the rows wider, than thought. */
  private void shrinkPage(RowNumbers rows, SparkException failure) throws SparkException {
    if (!ServerError.exceedsMaxResultSize(failure.getMessage()) || pageEnd - position <= 1) {
      throw failure;
    }
    pageRows = Math.max(1, (pageEnd - position) / 4);
    pageBytes = Math.max(1 << 16, pageBytes / 4);
    openPage(rows);
  }

  private void openPage(RowNumbers rows) throws SparkException {
    while (slices.size() > 1 && slices.getFirst().end == position) {
      slices.pop();
      checkpoints.removeNewest();
    }
    Slice slice = slices.getFirst();
    while (!growing && slice.size() / PAGES_PER_CHECKPOINT > pageRows) {
      long size =
          Math.max(slice.size() / PAGES_PER_CHECKPOINT, pageRows * PAGES_PER_CHECKPOINT / 2);
      long end = Math.min(slice.end, position + size);
      Execution keeping = run(Checkpoints.keep(rows.between(slice.rows, position, end)));
      slice = new Slice(checkpoints.adopt(keeping), position, end);
      slices.push(slice);
    }
    pageStart = position;
    pageEnd = Math.min(slice.end, position + pageRows);
    run(Plans.root(RowNumbers.withoutIds(rows.between(slice.rows, pageStart, pageEnd))));
  }

  private Execution run(Plan plan) throws SparkException {
    current = session.execute(plan, Effect.READ, patience);
    current.onProgress(progressListener);
    checkpoints.requireKept();
    return current;
  }

  private SparkException fail(SparkException failure) {
    current.close();
    return checkpoints.stop(failure);
  }

  @Override
  public void close() {
    checkpoints.stop(new SparkException(Kind.CANCELLED, "The statement was closed."));
    current.close();
  }

  /** A checkpoint, and the positions of the rows in it. */
  private static final class Slice {
    final Relation rows;
    final long start;
    final long end;

    Slice(Relation rows, long start, long end) {
      this.rows = rows;
      this.start = start;
      this.end = end;
    }

    long size() {
      return end - start;
    }
  }
}
