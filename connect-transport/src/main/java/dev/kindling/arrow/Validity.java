package dev.kindling.arrow;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Which rows of a column are null. */
public final class Validity {
  public static final Validity NO_NULLS = new Validity(null, false);
  static final Validity ALL_NULL = new Validity(null, true);

  private final @Nullable ByteBuffer bits;
  private final boolean allNull;

  private Validity(@Nullable ByteBuffer bits, boolean allNull) {
    this.bits = bits;
    this.allNull = allNull;
  }

  static Validity of(ByteBuffer bits) {
    return new Validity(bits, false);
  }

  public boolean isNull(int row) {
    return bits == null ? allNull : !Buffers.bit(bits, row);
  }
}
