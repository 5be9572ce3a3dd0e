package dev.kindling.metadata;

import com.google.common.base.Splitter;
import dev.kindling.proto.DataType;
import java.util.Iterator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code SHOW TABLE EXTENDED} says of one table, in lines of {@code Key: value}. */
final class TableSummary {
  /** The keys that can follow the comment, in Spark's order. */
  private static final String[] AFTER_COMMENT = {
    "Collation",
    "View Text",
    "View Original Text",
    "View Schema Mode",
    "View Catalog and Namespace",
    "View Query Output Columns",
    "Table Properties",
    "Statistics",
    "Location",
    "Provider",
    "Owner",
    "Is_managed_location",
    "Table_type",
    "Partition Provider",
    "Schema"
  };

  private static final String SCHEMA_START = "\nSchema: root\n";

  private final String text;

  TableSummary(String text) {
    this.text = text;
  }

  boolean isView() {
    return line("Type").endsWith("VIEW");
  }

  /** Delta keeps a table's facts in its log, and the catalog's copy is empty or old. */
  boolean isDelta() {
    return line("Provider").equalsIgnoreCase("delta");
  }

  /** Whether a session remembers this table's columns once it has looked at them. */
  boolean isRememberedBySessions() {
    return !isView() && !isDelta() && !line("Provider").equalsIgnoreCase("hive");
  }

  /** A comment may have many lines, so it runs up to the next key. */
  @Nullable String comment() {
    int start = valueStart("Comment");
    if (start < 0 || startsBefore("View Text", start) || startsBefore("Table Properties", start)) {
      return null;
    }
    int end = text.length();
    for (String key : AFTER_COMMENT) {
      int at = text.lastIndexOf("\n" + key + ": ");
      if (at >= start) {
        end = Math.min(end, at);
      }
    }
    return text.substring(start, end);
  }

  /** Whether the catalog's tree of column names and types is that of {@code columns}. */
  boolean agreesWith(DataType.Struct columns) {
    int start = text.lastIndexOf(SCHEMA_START);
    if (start < 0) {
      return true;
    }
    Iterator<String> tree =
        Splitter.on('\n')
            .omitEmptyStrings()
            .split(text.substring(start + SCHEMA_START.length()))
            .iterator();
    return agrees(tree, columns) && !tree.hasNext();
  }

  private static boolean agrees(Iterator<String> tree, DataType.Struct struct) {
    return struct.getFieldsList().stream()
        .allMatch(field -> agrees(tree, field.getName(), field.getDataType()));
  }

  private static boolean agrees(Iterator<String> tree, String name, DataType type) {
    if (!tree.hasNext() || !tree.next().contains("-- " + name + ": " + typeInTree(type))) {
      return false;
    }
    switch (type.getKindCase()) {
      case STRUCT:
        return agrees(tree, type.getStruct());
      case ARRAY:
        return agrees(tree, "element", type.getArray().getElementType());
      case MAP:
        return agrees(tree, "key", type.getMap().getKeyType())
            && agrees(tree, "value", type.getMap().getValueType());
      default:
        return true;
    }
  }

  /** Empty, which agrees with any type, for those that have many spellings. */
  private static String typeInTree(DataType type) {
    switch (type.getKindCase()) {
      case DECIMAL:
        DataType.Decimal decimal = type.getDecimal();
        return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INTEGER:
      case LONG:
      case FLOAT:
      case DOUBLE:
      case STRING:
      case BINARY:
      case DATE:
      case TIMESTAMP:
      case TIMESTAMP_NTZ:
        return type.getKindCase().name().toLowerCase(Locale.ROOT);
      default:
        return "";
    }
  }

  private boolean startsBefore(String key, int position) {
    int start = valueStart(key);
    return start >= 0 && start < position;
  }

  private String line(String key) {
    int start = valueStart(key);
    return start < 0 ? "" : text.substring(start, text.indexOf('\n', start));
  }

  private int valueStart(String key) {
    String label = "\n" + key + ": ";
    int at = text.indexOf(label);
    return at < 0 ? -1 : at + label.length();
  }
}
