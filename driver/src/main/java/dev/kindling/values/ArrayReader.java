package dev.kindling.values;

import com.google.gson.stream.JsonWriter;
import dev.kindling.arrow.ListColumn;
import java.io.IOException;
import java.sql.SQLException;

/** ARRAY. */
final class ArrayReader extends JsonTextReader {
  final ListColumn column;
  final ValueReader elements;

  ArrayReader(TypedColumn source) {
    super(source);
    column = (ListColumn) source.column;
    elements = source.part(type.dataType().getArray().getElementType(), column.elements());
  }

  @Override
  public Object getObject(int row) {
    return new SparkArray(this, row);
  }

  @Override
  void writeJson(int row, JsonWriter out) throws SQLException, IOException {
    out.beginArray();
    for (int i = column.start(row), end = column.end(row); i < end; i++) {
      elements.writeJsonOrNull(i, out);
    }
    out.endArray();
  }
}
