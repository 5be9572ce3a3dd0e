package dev.kindling.statement;

import com.google.common.primitives.Ints;
import dev.kindling.connection.SparkConnection;
import dev.kindling.errors.Failures;
import dev.kindling.errors.SqlState;
import dev.kindling.parameters.Binder;
import dev.kindling.parameters.Parameters;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.StructField;
import dev.kindling.proto.Relation;
import dev.kindling.results.SparkResultSetMetaData;
import dev.kindling.sql.Insert;
import dev.kindling.sql.SqlText;
import dev.kindling.transport.Patience;
import dev.kindling.writes.BatchInsert;
import dev.kindling.writes.Writer;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with parameters. Spark prepares nothing, so each execution sends the whole text. */
public final class SparkPreparedStatement extends ParameterSetters {
  private final SqlText sql;
  private List<@Nullable Object[]> batch = new ArrayList<>();
  private @Nullable List<@Nullable StructField> parameterColumns;

  public SparkPreparedStatement(SparkConnection connection, boolean scrollable, SqlText sql)
      throws SQLException {
    super(connection, scrollable, new Parameters(sql.parameterCount()));
    this.sql = sql;
    setPoolable(true);
  }

  @Override
  SqlText scan(String text) throws SQLException {
    throw SqlState.WRONG_SEQUENCE.exception("A prepared statement cannot be given other SQL");
  }

  @Override
  public boolean execute() throws SQLException {
    Patience patience = begin();
    return run(sql, parameters.snapshot(), patience);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    Patience patience = begin();
    return query(sql, parameters.snapshot(), patience);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    Patience patience = begin();
    update(sql, parameters.snapshot(), patience);
    return getLargeUpdateCount();
  }

  @Override
  public void addBatch() throws SQLException {
    requireOpen();
    batch.add(parameters.snapshot());
  }

  @Override
  public void clearBatch() throws SQLException {
    requireOpen();
    batch = new ArrayList<>();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    Patience patience = begin();
    List<@Nullable Object[]> rows = batch;
    clearBatch();
    BatchCounts counts = new BatchCounts(rows.size());
    Insert insert = rows.size() > 1 && sql.parameterCount() > 0 ? Insert.ofOneRow(sql) : null;
    if (insert != null) {
      List<SqlText> row = insert.row();
      boolean computes = row.stream().anyMatch(SqlText::computes);
      try {
        // VALUES refuses an aggregate or a generator, which over the batch would change its rows.
        if (!computes
            || describe(insert.computedRow(), rows.get(0), patience).getFieldsCount()
                == row.size()) {
          writeAtOnce(insert, rows, counts, patience);
          return counts.counts();
        }
      } catch (SQLException e) {
        // Spark may have refused a column where it takes a constant, as in round(x, ?).
        if (!(e instanceof SQLSyntaxErrorException && computes && counts.isUntouched())) {
          throw counts.failure(e);
        }
      }
    }
    return runInOrder(counts, index -> update(sql, rows.get(index), patience));
  }

  private void writeAtOnce(
      Insert insert, List<@Nullable Object[]> rows, BatchCounts counts, Patience patience)
      throws SQLException {
    Writer writer = writer(patience);
    Collection<BatchInsert.Group> groups =
        Failures.translating(
            () -> {
              connection.binder().replaceTimesIfUnknown(rows, patience);
              return new BatchInsert(writer, insert, rows).groups();
            });
    for (BatchInsert.Group group : groups) {
      counts.written(connection.run(sql.kind(), writer, group::write));
    }
  }

  /** Spark runs a command to describe it, so only queries and harmless reports are described. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet current = getResultSet();
    if (!sql.kind().onlyGivesRows()) {
      return current == null || current.isClosed() ? null : current.getMetaData();
    }
    BitSet rowCounts = sql.rowCountParameters();
    @Nullable Object[] values = new Object[parameters.count()];
    for (int i = 0; i < values.length; i++) {
      Object value = parameters.get(i + 1);
      values[i] = value == null && rowCounts.get(i) ? Integer.valueOf(1) : value;
    }
    return new SparkResultSetMetaData(describe(sql, values, patience()));
  }

  private DataType.Struct describe(SqlText query, @Nullable Object[] values, Patience patience)
      throws SQLException {
    Binder binder = connection.binder();
    Failures.Call<DataType> describe =
        () -> {
          Relation bound = binder.bind(query, values, patience).relation(query);
          return patience.await(connection.session().describe(bound));
        };
    return Failures.translating(() -> binder.attempt(query, patience, describe)).getStruct();
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    requireOpen();
    return new SparkParameterMetaData(parameters, this::columnOf);
  }

  /** The column that a parameter is inserted into. The server is asked once, and only on demand. */
  private @Nullable StructField columnOf(int parameter) throws SQLException {
    if (parameterColumns == null) {
      List<@Nullable StructField> found = Arrays.asList(new StructField[parameters.count()]);
      Insert insert = Insert.ofOneRow(sql);
      if (insert != null) {
        List<SqlText> row = insert.row();
        Writer writer = writer(patience());
        List<StructField> columns = Failures.translating(() -> writer.targetColumns(insert));
        for (int i = 0; i < columns.size(); i++) {
          if (row.get(i).soleParameter() >= 0) {
            found.set(row.get(i).soleParameter(), columns.get(i));
          }
        }
      }
      parameterColumns = found;
    }
    return parameterColumns.get(parameter);
  }
}
