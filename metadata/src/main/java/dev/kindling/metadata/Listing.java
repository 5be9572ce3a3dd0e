package dev.kindling.metadata;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Ordering;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kindling.proto.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one {@link Layout}. They are filled in by column name; what is not set is null. */
public final class Listing {
  private final Layout layout;
  private final DataType.Struct schema;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  public Listing(Layout layout) {
    this.layout = layout;
    this.schema = layout.schema();
    for (DataType.StructField column : schema.getFieldsList()) {
      positions.put(column.getName(), positions.size());
    }
  }

  public DataType.Struct schema() {
    return schema;
  }

  public Row addRow() {
    Row row = new Row();
    rows.add(row.values);
    return row;
  }

  /** The rows in JDBC's order. */
  public List<@Nullable Object[]> rows() {
    Comparator<@Nullable Object[]> order = (a, b) -> 0;
    Ordering<Comparable<?>> ascending = Ordering.natural().nullsFirst();
    for (String column : layout.order()) {
      int at = position(column);
      order = order.thenComparing(row -> (Comparable<?>) row[at], ascending);
    }
    rows.sort(order);
    return rows;
  }

  private int position(String column) {
    return requireNonNull(positions.get(column), column);
  }

  /** A row that is being filled in. */
  public final class Row {
    private final @Nullable Object[] values = new Object[positions.size()];

    @CanIgnoreReturnValue
    public Row set(String column, @Nullable Object value) {
      values[position(column)] = value;
      return this;
    }
  }
}
