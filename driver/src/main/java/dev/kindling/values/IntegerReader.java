package dev.kindling.values;

import com.google.gson.stream.JsonWriter;
import dev.kindling.arrow.DataTypes;
import dev.kindling.arrow.IntegerColumn;
import dev.kindling.arrow.Validity;
import dev.kindling.proto.DataType.KindCase;
import dev.kindling.proto.DataType.StructField;
import dev.kindling.types.SqlType;
import dev.kindling.types.TypeFamily;
import java.io.IOException;
import java.math.BigDecimal;

/** TINYINT to BIGINT. */
abstract class IntegerReader extends ValueReader {
  private final boolean isLong;

  private IntegerReader(String name, SqlType type, Validity validity, ReadSettings settings) {
    super(name, type, validity, settings);
    isLong = type.family() == TypeFamily.BIGINT;
  }

  abstract long get(int row);

  @Override
  public final Object getObject(int row) {
    if (isLong) {
      return get(row);
    }
    return (int) get(row);
  }

  @Override
  public final String getString(int row) {
    return Long.toString(get(row));
  }

  @Override
  public final boolean getBoolean(int row) {
    return get(row) != 0;
  }

  @Override
  public final float getFloat(int row) {
    return (float) get(row);
  }

  @Override
  public final double getDouble(int row) {
    return (double) get(row);
  }

  @Override
  final BigDecimal decimal(int row, Class<?> target) {
    return BigDecimal.valueOf(get(row));
  }

  @Override
  final long whole(int row, Class<?> target) {
    return get(row);
  }

  @Override
  final void writeJson(int row, JsonWriter out) throws IOException {
    out.value(get(row));
  }

  /** A column that Spark sent. */
  static final class Stored extends IntegerReader {
    private final IntegerColumn column;

    Stored(TypedColumn source) {
      super(source.name, source.type, source.column.validity(), source.settings);
      column = (IntegerColumn) source.column;
    }

    @Override
    long get(int row) {
      return column.get(row);
    }
  }

  /** The place of each element in its array, counted from 1. */
  static final class Position extends IntegerReader {
    static final StructField FIELD = DataTypes.field("INDEX", DataTypes.of(KindCase.INTEGER));

    private final int firstRow;

    Position(int firstRow, ReadSettings settings) {
      super(FIELD.getName(), SqlType.of(FIELD), Validity.NO_NULLS, settings);
      this.firstRow = firstRow;
    }

    @Override
    long get(int row) {
      return row - firstRow + 1L;
    }
  }
}
