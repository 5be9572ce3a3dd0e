package dev.kindling.values;

import dev.kindling.arrow.DataTypes;
import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ARRAY value. */
public final class SparkArray extends BatchValue implements Array {
  private final ArrayReader reader;
  private boolean freed;

  SparkArray(ArrayReader reader, int row) {
    super(reader, row);
    this.reader = reader;
  }

  @Override
  public String getBaseTypeName() throws SQLException {
    return elements().type.name();
  }

  @Override
  public int getBaseType() throws SQLException {
    return elements().type.jdbcType();
  }

  @Override
  public Object getArray() throws SQLException {
    return getArray(1, Integer.MAX_VALUE);
  }

  @Override
  public Object getArray(@Nullable Map<String, Class<?>> map) throws SQLException {
    return getArray(1, Integer.MAX_VALUE, map);
  }

  @Override
  public Object getArray(long index, int count, @Nullable Map<String, Class<?>> map)
      throws SQLException {
    TypeMaps.refuseCustom(map);
    return getArray(index, count);
  }

  @Override
  public Object getArray(long index, int count) throws SQLException {
    ValueReader elements = elements();
    int start = start(index);
    @Nullable Object[] values = new Object[end(start, count) - start];
    for (int i = 0; i < values.length; i++) {
      values[i] = elements.objectOrNull(start + i);
    }
    return values;
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, Integer.MAX_VALUE);
  }

  @Override
  public ResultSet getResultSet(@Nullable Map<String, Class<?>> map) throws SQLException {
    return getResultSet(1, Integer.MAX_VALUE, map);
  }

  @Override
  public ResultSet getResultSet(long index, int count, @Nullable Map<String, Class<?>> map)
      throws SQLException {
    TypeMaps.refuseCustom(map);
    return getResultSet(index, count);
  }

  @Override
  public ResultSet getResultSet(long index, int count) throws SQLException {
    ValueReader[] readers = {
      new IntegerReader.Position(reader.column.start(row), reader.settings), elements()
    };
    DataType.Struct schema =
        DataTypes.schema(
            IntegerReader.Position.FIELD, DataTypes.field("VALUE", elements().type.dataType()));
    int start = start(index);
    return reader.settings.arrayResults.apply(new Rows(schema, readers, start, end(start, count)));
  }

  @Override
  public void free() {
    freed = true;
  }

  private ValueReader elements() throws SQLException {
    if (freed) {
      throw SqlState.WRONG_SEQUENCE.exception("The array was freed");
    }
    return reader.elements;
  }

  private int start(long index) throws SQLException {
    int first = reader.column.start(row);
    return first + Positions.offset(index, reader.column.end(row) - first);
  }

  private int end(int start, int count) throws SQLException {
    return Positions.end(start, count, reader.column.end(row));
  }
}
