package dev.kindling.values;

import static dev.kindling.errors.SqlExceptions.required;

import com.google.common.primitives.Bytes;
import dev.kindling.errors.SqlState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A Blob that holds its own copy of the bytes, so that changing it changes no table. */
public final class MemoryBlob implements Blob {
  private byte @Nullable [] bytes;
  private int length;

  public MemoryBlob(byte[] bytes) {
    this.bytes = bytes;
    this.length = bytes.length;
  }

  private byte[] bytes() throws SQLException {
    if (bytes == null) {
      throw SqlState.WRONG_SEQUENCE.exception("The Blob was freed");
    }
    return bytes;
  }

  @Override
  public long length() throws SQLException {
    bytes();
    return length;
  }

  @Override
  public byte[] getBytes(long position, int count) throws SQLException {
    int start = Positions.offset(position, length);
    return Arrays.copyOfRange(bytes(), start, Positions.end(start, count, length));
  }

  @Override
  public InputStream getBinaryStream() throws SQLException {
    return getBinaryStream(1, length);
  }

  @Override
  public InputStream getBinaryStream(long position, long count) throws SQLException {
    int start = Positions.offset(position, length);
    return new ByteArrayInputStream(
        bytes(), start, Positions.exactEnd(start, count, length) - start);
  }

  @Override
  public long position(byte @Nullable [] pattern, long start) throws SQLException {
    byte[] rest = getBytes(Math.min(start, length + 1L), length);
    int found = Bytes.indexOf(rest, required(pattern, "The pattern"));
    return found < 0 ? -1 : start + found;
  }

  @Override
  public long position(@Nullable Blob pattern, long start) throws SQLException {
    Blob blob = required(pattern, "The pattern");
    return position(blob.getBytes(1, (int) blob.length()), start);
  }

  @Override
  public int setBytes(long position, byte @Nullable [] source) throws SQLException {
    return setBytes(position, source, 0, required(source, "The bytes").length);
  }

  @Override
  public int setBytes(long position, byte @Nullable [] source, int offset, int count)
      throws SQLException {
    Positions.exactEnd(offset, count, required(source, "The bytes").length);
    int start = Positions.offset(position, length);
    bytes = Bytes.ensureCapacity(bytes(), start + count, length);
    System.arraycopy(source, offset, bytes, start, count);
    length = Math.max(length, start + count);
    return count;
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    Positions.offset(position, (int) length());
    return new OutputStream() {
      private long next = position;

      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] source, int offset, int count) throws IOException {
        try {
          next += setBytes(next, source, offset, count);
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }
    };
  }

  @Override
  public void truncate(long count) throws SQLException {
    length = Positions.exactEnd(0, count, (int) length());
  }

  @Override
  public void free() {
    bytes = null;
  }
}
