package dev.kindling.values;

import com.google.common.io.BaseEncoding;
import dev.kindling.arrow.BytesColumn;
import dev.kindling.arrow.StructColumn;
import dev.kindling.types.TypeFamily;

/** BINARY, and the well-known binary of GEOMETRY and GEOGRAPHY. */
final class BinaryReader extends ValueReader {
  private final BytesColumn column;
  private final int mostBytes;

  BinaryReader(TypedColumn source, int mostBytes) {
    super(source);
    boolean spatial = type.family() != TypeFamily.BINARY;
    this.column = (BytesColumn) (spatial ? ((StructColumn) source.column).child(1) : source.column);
    this.mostBytes = mostBytes;
  }

  @Override
  public Object getObject(int row) {
    return getBytes(row);
  }

  @Override
  public byte[] getBytes(int row) {
    return column.bytes(row, mostBytes);
  }

  @Override
  public String getString(int row) {
    return BaseEncoding.base16().encode(getBytes(row));
  }
}
