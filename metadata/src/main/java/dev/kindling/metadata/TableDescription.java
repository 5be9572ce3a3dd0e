package dev.kindling.metadata;

import static com.google.common.base.Strings.nullToEmpty;

import dev.kindling.metadata.Calls.Handler;
import dev.kindling.proto.DataType;
import dev.kindling.transport.SparkException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code DESCRIBE TABLE EXTENDED} says of one table: its columns, then titled sections. */
final class TableDescription {
  private static final String COLUMNS = "";

  private final Map<String, List<TextRow>> sections = new HashMap<>();

  private TableDescription(List<TextRow> rows) {
    String section = COLUMNS;
    for (TextRow row : rows) {
      if (!row.get(1).isEmpty() && !row.get(0).equals("# col_name")) {
        section(section).add(row);
      } else if (row.get(0).startsWith("# ")) {
        section = row.get(0);
      }
    }
  }

  /** Describes {@code table}, or warns that {@code what} of it is left out. */
  static void fetch(Calls calls, Table table, String what, Handler<TableDescription> handler)
      throws SparkException {
    calls.command(
        "DESCRIBE TABLE EXTENDED " + table.sql(),
        rows -> handler.accept(new TableDescription(rows)),
        calls.warn(what + " of " + table.sql()));
  }

  @Nullable String comment() {
    List<TextRow> details = new ArrayList<>(section("# Detailed Table Information"));
    details.addAll(section("# Detailed View Information"));
    return details.stream()
        .filter(row -> row.get(0).equals("Comment"))
        .map(row -> row.get(1))
        .findFirst()
        .orElse(null);
  }

  /** Whether the catalog's comments and defaults are those of {@code columns}. */
  boolean agreesWith(DataType.Struct columns) {
    Map<String, String> comments = notes(COLUMNS);
    Map<String, String> defaults = notes("# Column Default Values");
    for (DataType.StructField column : columns.getFieldsList()) {
      ColumnNotes notes = new ColumnNotes(column);
      if (!comments.getOrDefault(column.getName(), "").equals(nullToEmpty(notes.comment()))
          || !defaults
              .getOrDefault(column.getName(), "")
              .equals(nullToEmpty(notes.defaultValue()))) {
        return false;
      }
    }
    return true;
  }

  List<Key> keys() {
    List<Key> keys = new ArrayList<>();
    for (TextRow row : section("# Constraints")) {
      Key.parse(row.get(0), row.get(1)).ifPresent(keys::add);
    }
    return keys;
  }

  private List<TextRow> section(String title) {
    return sections.computeIfAbsent(title, absent -> new ArrayList<>());
  }

  private Map<String, String> notes(String section) {
    Map<String, String> notes = new HashMap<>();
    for (TextRow row : section(section)) {
      notes.put(row.get(0), row.get(2));
    }
    return notes;
  }
}
