package dev.kindling.values;

import dev.kindling.arrow.Batch;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.StructField;

/** A range of rows with a reader for each column: a batch, or the elements of one array. */
public final class Rows {
  private final DataType.Struct schema;
  private final ValueReader[] readers;
  private final int start;
  private final int end;

  Rows(DataType.Struct schema, ValueReader[] readers, int start, int end) {
    this.schema = schema;
    this.readers = readers;
    this.start = start;
    this.end = end;
  }

  /** The first {@code count} rows of a batch that was decoded with {@code schema}. */
  public static Rows of(DataType.Struct schema, Batch batch, int count, ReadSettings settings) {
    ValueReader[] readers = new ValueReader[schema.getFieldsCount()];
    for (int i = 0; i < readers.length; i++) {
      StructField field = schema.getFields(i);
      readers[i] =
          TypedColumn.of(field.getName(), field.getDataType(), batch.column(i), settings)
              .reader(settings.mostFieldBytes);
    }
    return new Rows(schema, readers, 0, count);
  }

  public DataType.Struct schema() {
    return schema;
  }

  public ValueReader[] readers() {
    return readers;
  }

  /** The readers' index of the first row. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }
}
