package dev.kindling.arrow;

import java.nio.ByteBuffer;

/** Booleans, a bit each. */
public final class BooleanColumn extends Column {
  private final ByteBuffer bits;

  BooleanColumn(ArrowField field, Validity validity, ByteBuffer bits) {
    super(field, validity);
    this.bits = bits;
  }

  public boolean get(int row) {
    return Buffers.bit(bits, row);
  }

  @Override
  Object presentValue(int row) {
    return get(row);
  }
}
