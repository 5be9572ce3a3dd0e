package dev.kindling.values;

import com.google.gson.stream.JsonWriter;
import dev.kindling.arrow.ListColumn;
import dev.kindling.arrow.StructColumn;
import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MAP. */
final class MapReader extends JsonTextReader {
  private final ListColumn column;
  private final ValueReader keys;
  private final ValueReader values;

  MapReader(TypedColumn source) {
    super(source);
    column = (ListColumn) source.column;
    StructColumn entries = (StructColumn) column.elements();
    DataType.Map map = type.dataType().getMap();
    keys = source.part(map.getKeyType(), entries.child(0));
    values = source.part(map.getValueType(), entries.child(1));
  }

  @Override
  public Object getObject(int row) throws SQLException {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = column.start(row), end = column.end(row); i < end; i++) {
      entries.put(keys.objectOrNull(i), values.objectOrNull(i));
    }
    if (entries.size() != column.end(row) - column.start(row)) {
      throw SqlState.INVALID_CAST.exception(
          "Two keys of a MAP are the same as Java objects, so a Map would lose one. Use getString");
    }
    return new SparkMap(entries, this, row);
  }

  @Override
  void writeJson(int row, JsonWriter out) throws SQLException, IOException {
    out.beginObject();
    for (int i = column.start(row), end = column.end(row); i < end; i++) {
      out.name(keys.isNull(i) ? "null" : keys.getString(i));
      values.writeJsonOrNull(i, out);
    }
    out.endObject();
  }
}
