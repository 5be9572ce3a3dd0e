package dev.kindling.arrow;

import dev.kindling.proto.DataType.KindCase;
import java.nio.ByteBuffer;

/** Floats or doubles. */
public final class FloatingColumn extends Column {
  private final ByteBuffer values;
  private final boolean single;

  FloatingColumn(ArrowField field, Validity validity, ByteBuffer values) {
    super(field, validity);
    this.values = values;
    this.single = field.kind == KindCase.FLOAT;
  }

  public double get(int row) {
    return single ? values.getFloat(row * 4) : values.getDouble(row * 8);
  }

  @Override
  Object presentValue(int row) {
    if (single) {
      return (float) get(row);
    }
    return get(row);
  }
}
