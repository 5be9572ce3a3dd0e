package dev.kindling.arrow;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Decimals as 128-bit integers with one scale. */
public final class DecimalColumn extends Column {
  static final int WIDTH = 16;

  private final ByteBuffer values;

  DecimalColumn(ArrowField field, Validity validity, ByteBuffer values) {
    super(field, validity);
    this.values = values;
  }

  public int scale() {
    return field.scale;
  }

  /** Whether {@link #unscaled} holds the whole value. */
  public boolean isCompact(int row) {
    return fitsLong(values, row * WIDTH);
  }

  public long unscaled(int row) {
    return values.getLong(row * WIDTH);
  }

  /** The upper 64 bits, of which {@link #unscaled} has the lower. */
  public long unscaledHigh(int row) {
    return values.getLong(row * WIDTH + 8);
  }

  public BigDecimal get(int row) {
    return decimal(values, row * WIDTH, field.scale);
  }

  @Override
  Object presentValue(int row) {
    return get(row);
  }

  static BigDecimal decimal(ByteBuffer bytes, int at, int scale) {
    long low = bytes.getLong(at);
    if (fitsLong(bytes, at)) {
      return BigDecimal.valueOf(low, scale);
    }
    ByteBuffer bigEndian = ByteBuffer.allocate(WIDTH).putLong(bytes.getLong(at + 8)).putLong(low);
    return new BigDecimal(new BigInteger(bigEndian.array()), scale);
  }

  private static boolean fitsLong(ByteBuffer bytes, int at) {
    return bytes.getLong(at + 8) == bytes.getLong(at) >> 63;
  }
}
