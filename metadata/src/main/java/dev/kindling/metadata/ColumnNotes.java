package dev.kindling.metadata;

import static com.google.common.base.Strings.emptyToNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kindling.proto.DataType.StructField;
import org.jspecify.annotations.Nullable;

/** What Spark notes about a column beside its type. */
final class ColumnNotes {
  private final JsonObject notes;

  ColumnNotes(StructField column) {
    String json = column.getMetadata();
    notes = json.isEmpty() ? new JsonObject() : JsonParser.parseString(json).getAsJsonObject();
  }

  @Nullable String comment() {
    return emptyToNull(text("comment"));
  }

  /** As SQL. */
  @Nullable String defaultValue() {
    return text("CURRENT_DEFAULT");
  }

  private @Nullable String text(String key) {
    JsonElement value = notes.get(key);
    return value != null && value.isJsonPrimitive() ? value.getAsString() : null;
  }
}
