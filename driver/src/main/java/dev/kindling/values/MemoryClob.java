package dev.kindling.values;

import static dev.kindling.errors.SqlExceptions.required;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kindling.errors.SqlState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A Clob that holds its own copy of the text, so that changing it changes no table. */
public final class MemoryClob implements NClob {
  private @Nullable StringBuilder text;

  public MemoryClob(String text) {
    this.text = new StringBuilder(text);
  }

  private StringBuilder text() throws SQLException {
    if (text == null) {
      throw SqlState.WRONG_SEQUENCE.exception("The Clob was freed");
    }
    return text;
  }

  @Override
  public long length() throws SQLException {
    return text().length();
  }

  @Override
  public String getSubString(long position, int count) throws SQLException {
    int start = Positions.offset(position, text().length());
    return text().substring(start, Positions.end(start, count, text().length()));
  }

  @Override
  public Reader getCharacterStream() throws SQLException {
    return new StringReader(text().toString());
  }

  @Override
  public Reader getCharacterStream(long position, long count) throws SQLException {
    int start = Positions.offset(position, text().length());
    return new StringReader(
        text().substring(start, Positions.exactEnd(start, count, text().length())));
  }

  @Override
  public InputStream getAsciiStream() throws SQLException {
    return new ByteArrayInputStream(text().toString().getBytes(US_ASCII));
  }

  @Override
  public long position(@Nullable String pattern, long start) throws SQLException {
    int from = Positions.offset(Math.min(start, length() + 1), text().length());
    int found = text().indexOf(required(pattern, "The pattern"), from);
    return found < 0 ? -1 : found + 1;
  }

  @Override
  public long position(@Nullable Clob pattern, long start) throws SQLException {
    Clob clob = required(pattern, "The pattern");
    return position(clob.getSubString(1, (int) clob.length()), start);
  }

  @Override
  public int setString(long position, @Nullable String source) throws SQLException {
    return setString(position, source, 0, required(source, "The text").length());
  }

  @Override
  public int setString(long position, @Nullable String source, int offset, int count)
      throws SQLException {
    String whole = required(source, "The text");
    String part = whole.substring(offset, Positions.exactEnd(offset, count, whole.length()));
    int start = Positions.offset(position, text().length());
    text().replace(start, start + count, part);
    return count;
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    Positions.offset(position, text().length());
    return new Writer() {
      private long next = position;

      @Override
      public void write(char[] source, int offset, int count) throws IOException {
        try {
          next += setString(next, new String(source, offset, count));
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    Writer writer = setCharacterStream(position);
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        writer.write(value & 0xFF);
      }

      @Override
      public void write(byte[] source, int offset, int count) throws IOException {
        writer.write(new String(source, offset, count, ISO_8859_1));
      }
    };
  }

  @Override
  public void truncate(long count) throws SQLException {
    text().setLength(Positions.exactEnd(0, count, text().length()));
  }

  @Override
  public void free() {
    text = null;
  }
}
