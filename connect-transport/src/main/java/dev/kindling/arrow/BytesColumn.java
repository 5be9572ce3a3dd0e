package dev.kindling.arrow;

import dev.kindling.proto.DataType.KindCase;
import java.nio.ByteBuffer;

/** Strings or binary values. */
public final class BytesColumn extends Column {
  /** Flags and codes are often one letter, and need no new string for each row. */
  private static final String[] SINGLE_LETTERS = new String[128];

  static {
    for (char letter = 0; letter < SINGLE_LETTERS.length; letter++) {
      SINGLE_LETTERS[letter] = String.valueOf(letter);
    }
  }

  private final Offsets offsets;
  private final ByteBuffer data;
  private final boolean ascii;

  BytesColumn(ArrowField field, Validity validity, Offsets offsets, ByteBuffer data) {
    super(field, validity);
    this.offsets = offsets;
    this.data = data;
    this.ascii = field.kind == KindCase.STRING && Ascii.isAll(data);
  }

  /** A copy of the value, cut to {@code mostBytes}. */
  public byte[] bytes(int row, int mostBytes) {
    int start = offsets.start(row);
    return Buffers.copy(data, start, Math.min(offsets.start(row + 1) - start, mostBytes));
  }

  /** The value as text, cut to the whole characters that fit {@code mostBytes}. */
  public String string(int row, int mostBytes) {
    int start = offsets.start(row);
    int length = offsets.start(row + 1) - start;
    if (length == 1 && data.get(start) >= 0) {
      return SINGLE_LETTERS[data.get(start)];
    }
    if (length > mostBytes) {
      length = mostBytes;
      while (length > 0 && (data.get(start + length) & 0xC0) == 0x80) {
        length--;
      }
    }
    return ascii
        ? Ascii.string(data.array(), data.arrayOffset() + start, length)
        : Buffers.utf8(data, start, length);
  }

  byte[] bytes(int row) {
    return bytes(row, Integer.MAX_VALUE);
  }

  @Override
  Object presentValue(int row) {
    return field.kind == KindCase.STRING ? string(row, Integer.MAX_VALUE) : bytes(row);
  }
}
