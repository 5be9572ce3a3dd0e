package dev.kindling.values;

import dev.kindling.proto.DataType;

/** A nested value that is read from its batch on demand, and so outlives its result set. */
public abstract class BatchValue implements NestedValue {
  private final JsonTextReader reader;
  final int row;

  BatchValue(JsonTextReader reader, int row) {
    this.reader = reader;
    this.row = row;
  }

  @Override
  public final DataType sparkType() {
    return reader.type.dataType();
  }

  @Override
  public final Object plainValue() {
    return reader.plainValue(row);
  }

  @Override
  public final String toString() {
    return reader.describe(row);
  }
}
