package dev.kindling.values;

import com.google.gson.stream.JsonWriter;
import dev.kindling.arrow.Column;
import dev.kindling.arrow.StructColumn;
import dev.kindling.proto.DataType;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** STRUCT. */
final class StructReader extends JsonTextReader {
  private final DataType.Struct schema;
  private final ValueReader[] fields;

  StructReader(TypedColumn source) {
    super(source);
    schema = type.dataType().getStruct();
    fields = new ValueReader[schema.getFieldsCount()];
    for (int i = 0; i < fields.length; i++) {
      Column child = ((StructColumn) source.column).child(i);
      fields[i] = source.part(schema.getFields(i).getDataType(), child);
    }
  }

  @Override
  public Object getObject(int row) {
    return new SparkStruct(this, row);
  }

  @Nullable Object[] attributes(int row) throws SQLException {
    @Nullable Object[] attributes = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      attributes[i] = fields[i].objectOrNull(row);
    }
    return attributes;
  }

  @Override
  void writeJson(int row, JsonWriter out) throws SQLException, IOException {
    out.beginObject();
    for (int i = 0; i < fields.length; i++) {
      out.name(schema.getFields(i).getName());
      fields[i].writeJsonOrNull(row, out);
    }
    out.endObject();
  }
}
