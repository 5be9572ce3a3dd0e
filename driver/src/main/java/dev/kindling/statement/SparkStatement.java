package dev.kindling.statement;

import static dev.kindling.errors.SqlExceptions.required;
import static dev.kindling.errors.SqlExceptions.unsupported;

import dev.kindling.QueryProgress;
import dev.kindling.config.Property;
import dev.kindling.connection.SparkConnection;
import dev.kindling.errors.Failures;
import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import dev.kindling.proto.Relation;
import dev.kindling.results.ResultOptions;
import dev.kindling.results.SparkResultSet;
import dev.kindling.sql.SqlText;
import dev.kindling.sql.StatementKind;
import dev.kindling.transport.Effect;
import dev.kindling.transport.Patience;
import dev.kindling.transport.Plans;
import dev.kindling.transport.Result;
import dev.kindling.transport.SparkException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs SQL text. One thread executes; any thread may cancel or close. */
public class SparkStatement extends AbstractStatement {
  private final AtomicReference<@Nullable SparkResultSet> resultSet = new AtomicReference<>();
  private long updateCount = -1;

  /** Each execution has its own, so a late cancel cannot hit the next one. */
  private volatile @Nullable Patience running;

  private volatile @Nullable String operationId;
  private volatile @Nullable Consumer<QueryProgress> progressListener;
  private volatile boolean closed;

  public SparkStatement(SparkConnection connection, boolean scrollable) {
    super(connection, scrollable);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    Patience patience = begin();
    return run(scan(sql), patience);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    Patience patience = begin();
    SqlText text = scan(sql);
    if (!text.kind().mayGiveRows()) {
      throw SqlState.NOT_A_QUERY.exception(
          "The statement gives no rows, so executeQuery did not run it");
    }
    run(text, patience);
    ResultSet rows = getResultSet();
    if (rows == null) {
      throw SqlState.NOT_A_QUERY.exception("The statement ran, but gave no rows");
    }
    return rows;
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    Patience patience = begin();
    SqlText text = scan(sql);
    if (text.kind().onlyGivesRows()) {
      throw SqlState.QUERY_GIVEN_TO_UPDATE.exception(
          "The statement gives rows, so executeUpdate did not run it");
    }
    if (run(text, patience)) {
      dropResult();
      updateCount = 0;
    }
    return updateCount;
  }

  private SqlText scan(String sql) throws SQLException {
    required(sql, "The SQL");
    return processesEscapes() ? SqlText.scan(sql) : SqlText.scanWithoutEscapes(sql);
  }

  /** Ends the last execution. From here on a cancel belongs to the new one. */
  private Patience begin() throws SQLException {
    Patience patience = connection.session().patience(Duration.ofSeconds(getQueryTimeout()));
    running = patience;
    requireOpen();
    dropResult();
    warnings.clear();
    return patience;
  }

  private boolean run(SqlText sql, Patience patience) throws SQLException {
    return connection
        .writes()
        .record(
            sql.kind(),
            () -> {
              try {
                return deliver(start(sql, patience));
              } catch (SparkException e) {
                throw Failures.translate(e);
              }
            });
  }

  private Result start(SqlText sql, Patience patience) throws SQLException, SparkException {
    Relation relation = Plans.sql(sql.text()).getRoot();
    if (sql.kind() != StatementKind.QUERY) {
      Effect effect =
          sql.kind().writes()
              ? Effect.WRITE
              : sql.firstKeyword().equals("RESET") ? Effect.RESET : Effect.READ;
      return connection.session().execute(Plans.root(relation), effect, patience);
    }
    long maxRows = getLargeMaxRows();
    boolean limited = maxRows > 0 && maxRows <= Integer.MAX_VALUE;
    Relation query = limited ? Plans.limit(relation, (int) maxRows) : relation;
    return connection.settings().get(Property.LARGE_RESULTS)
        ? connection.session().executeInPages(query, patience)
        : connection.session().execute(Plans.root(query), Effect.READ, patience);
  }

  private boolean deliver(Result result) throws SQLException, SparkException {
    operationId = result.operationId();
    Consumer<QueryProgress> listener = progressListener;
    if (listener != null) {
      result.onProgress(Progress.reportTo(listener));
    }
    DataType.Struct schema = result.schema();
    if (schema.getFieldsCount() == 0) {
      result.finish();
      updateCount = 0;
      return false;
    }
    ResultOptions options =
        new ResultOptions()
            .statement(this)
            .maxRows(getLargeMaxRows())
            .maxFieldSize(getMaxFieldSize())
            .fetchSize(getFetchSize())
            .scrollable(scrollable)
            .onClose(this::resultClosed);
    resultSet.set(SparkResultSet.of(schema, new ResultBatches(result), options));
    if (closed) {
      dropResult();
    }
    return true;
  }

  private void resultClosed() {
    // Null if this statement closed it, to run again.
    if (resultSet.get() != null && closesWithItsResult()) {
      close();
    }
  }

  private void dropResult() {
    updateCount = -1;
    SparkResultSet rows = resultSet.getAndSet(null);
    if (rows != null) {
      rows.close();
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    requireOpen();
    return resultSet.get();
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    requireOpen();
    return updateCount;
  }

  /** A statement has one result, so there is never another. */
  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    requireOpen();
    if (current == KEEP_CURRENT_RESULT) {
      throw unsupported("several open results of one statement");
    }
    if (current != CLOSE_CURRENT_RESULT && current != CLOSE_ALL_RESULTS) {
      throw SqlState.INVALID_ARGUMENT.exception(current + " does not say what to do with a result");
    }
    dropResult();
    return false;
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    throw unsupported("batches");
  }

  @Override
  public void clearBatch() throws SQLException {
    throw unsupported("batches");
  }

  @Override
  public int[] executeBatch() throws SQLException {
    throw unsupported("batches");
  }

  @Override
  public final @Nullable String getOperationId() {
    return operationId;
  }

  @Override
  public final void setProgressListener(@Nullable Consumer<QueryProgress> listener)
      throws SQLException {
    requireOpen();
    progressListener = listener;
  }

  @Override
  public final void cancel() throws SQLException {
    requireOpen();
    stopRunning();
  }

  private void stopRunning() {
    Patience patience = running;
    if (patience != null) {
      patience.cancel();
    }
  }

  @Override
  public final boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public final void close() {
    closed = true;
    dropResult();
    stopRunning();
    connection.forget(this);
  }
}
