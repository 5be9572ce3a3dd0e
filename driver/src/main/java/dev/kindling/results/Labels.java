package dev.kindling.results;

import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.StructField;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds columns by label: the first that is spelled the same, or else the first in any case. */
final class Labels {
  private final DataType.Struct schema;
  private final Map<String, Integer> bySpelling = new HashMap<>();
  private final Map<String, Integer> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Labels(DataType.Struct schema) {
    this.schema = schema;
    for (int column = schema.getFieldsCount(); column >= 1; column--) {
      String label = schema.getFields(column - 1).getName();
      bySpelling.put(label, column);
      inAnyCase.put(label, column);
    }
  }

  int find(String label) throws SQLException {
    Integer column = bySpelling.get(label);
    if (column == null) {
      column = inAnyCase.get(label);
      if (column == null) {
        throw unknown(label);
      }
      bySpelling.put(label, column);
    }
    return column;
  }

  private SQLException unknown(String label) {
    int mostShown = 20;
    String known =
        schema.getFieldsList().stream()
            .limit(mostShown)
            .map(StructField::getName)
            .collect(
                Collectors.joining(", ", "", schema.getFieldsCount() > mostShown ? ", ..." : ""));
    return SqlState.UNKNOWN_COLUMN.exception(
        "The result has no column labelled " + label + ". It has: " + known);
  }
}
