package dev.kindling.values;

import dev.kindling.proto.DataType;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A MAP value: unmodifiable, in Spark's order, and JSON when it prints. */
final class SparkMap extends AbstractMap<Object, Object> implements NestedValue, Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Map<Object, Object> entries;
  private final transient MapReader reader;
  private final transient int row;

  SparkMap(Map<Object, Object> entries, MapReader reader, int row) {
    this.entries = Collections.unmodifiableMap(entries);
    this.reader = reader;
    this.row = row;
  }

  @Override
  public Set<Map.Entry<Object, Object>> entrySet() {
    return entries.entrySet();
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    return entries.get(key);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return entries.containsKey(key);
  }

  @Override
  public DataType sparkType() {
    return reader.type.dataType();
  }

  @Override
  public Object plainValue() {
    return reader.plainValue(row);
  }

  @Override
  public String toString() {
    return reader.describe(row);
  }

  /** A CachedRowSet serializes its values, and the receiver may not have the driver. */
  private Object writeReplace() {
    return new LinkedHashMap<>(entries);
  }
}
