package dev.kindling.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteOutput;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Little-endian views of heap bytes. Each view checks its own bounds. */
final class Buffers {
  /** The most that a Java array holds. */
  static final int MOST_BYTES = Integer.MAX_VALUE - 8;

  private Buffers() {}

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A view of the bytes themselves if they are one array, and otherwise of one flat copy. */
  static ByteBuffer wrap(ByteString bytes) {
    BackingArray backing = new BackingArray(bytes.size());
    try {
      UnsafeByteOperations.unsafeWriteTo(bytes, backing);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return backing.whole != null ? backing.whole : wrap(bytes.toByteArray());
  }

  static void checkRange(ByteBuffer buffer, long offset, long length) {
    ArrowException.check(
        offset >= 0 && length >= 0 && length <= buffer.limit() - offset,
        "it is shorter than its lengths say");
  }

  static ByteBuffer slice(ByteBuffer buffer, long offset, long length) {
    checkRange(buffer, offset, length);
    return view(buffer.array(), buffer.arrayOffset() + (int) offset, (int) length);
  }

  static byte[] copy(ByteBuffer buffer, int offset, int length) {
    int start = buffer.arrayOffset() + offset;
    return Arrays.copyOfRange(buffer.array(), start, start + length);
  }

  static String utf8(ByteBuffer buffer, int offset, int length) {
    return new String(buffer.array(), buffer.arrayOffset() + offset, length, UTF_8);
  }

  static boolean bit(ByteBuffer bits, int index) {
    return (bits.get(index >>> 3) & (1 << (index & 7))) != 0;
  }

  private static ByteBuffer view(byte[] array, int offset, int length) {
    return ByteBuffer.wrap(array, offset, length).slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Catches the array behind a ByteString, which {@code asReadOnlyByteBuffer} hides. */
  private static final class BackingArray extends ByteOutput {
    private final int size;
    private @Nullable ByteBuffer whole;

    BackingArray(int size) {
      this.size = size;
    }

    @Override
    public void writeLazy(byte[] piece, int offset, int length) {
      if (length == size) {
        whole = view(piece, offset, length);
      }
    }

    @Override
    public void writeLazy(ByteBuffer piece) {
      if (piece.hasArray()) {
        writeLazy(piece.array(), piece.arrayOffset() + piece.position(), piece.remaining());
      }
    }

    @Override
    public void write(byte piece) {}

    @Override
    public void write(byte[] piece, int offset, int length) {}

    @Override
    public void write(ByteBuffer piece) {}
  }
}
