package dev.kindling.arrow;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Little-endian bytes that are appended to. */
final class GrowingBuffer {
  private byte[] array = new byte[32];
  private ByteBuffer buffer = Buffers.wrap(array);
  private int size;

  int size() {
    return size;
  }

  /** Adds the low {@code width} bytes of {@code value}, of which there are eight at most. */
  void add(long value, int width) {
    reserve(Long.BYTES);
    buffer.putLong(size, value);
    size += width;
  }

  void add(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, array, size, bytes.length);
    size += bytes.length;
  }

  /** Adds a bit to the {@code index} bits that the buffer holds. */
  void addBit(int index, boolean bit) {
    if ((index & 7) == 0) {
      add(0, 1);
    }
    if (bit) {
      array[size - 1] |= (byte) (1 << (index & 7));
    }
  }

  ByteBuffer contents() {
    return Buffers.slice(buffer, 0, size);
  }

  private void reserve(int more) {
    long needed = (long) size + more;
    if (needed > buffer.limit()) {
      if (needed > Buffers.MOST_BYTES) {
        throw ArrowException.tooLarge("A column of one Arrow batch is larger than 2 GiB");
      }
      long capacity = Math.min(Math.max(needed, 2L * size), Buffers.MOST_BYTES);
      array = Arrays.copyOf(array, (int) capacity);
      buffer = Buffers.wrap(array);
    }
  }
}
