package dev.kindling.values;

import com.google.gson.stream.JsonWriter;
import dev.kindling.arrow.BooleanColumn;
import java.io.IOException;
import java.math.BigDecimal;

/** BOOLEAN, which as a number is 0 or 1. */
final class BooleanReader extends ValueReader {
  private final BooleanColumn column;

  BooleanReader(TypedColumn source) {
    super(source);
    column = (BooleanColumn) source.column;
  }

  @Override
  public boolean getBoolean(int row) {
    return column.get(row);
  }

  @Override
  public Object getObject(int row) {
    return column.get(row);
  }

  @Override
  public String getString(int row) {
    return Boolean.toString(column.get(row));
  }

  @Override
  BigDecimal decimal(int row, Class<?> target) {
    return column.get(row) ? BigDecimal.ONE : BigDecimal.ZERO;
  }

  @Override
  long whole(int row, Class<?> target) {
    return column.get(row) ? 1 : 0;
  }

  @Override
  void writeJson(int row, JsonWriter out) throws IOException {
    out.value(column.get(row));
  }
}
