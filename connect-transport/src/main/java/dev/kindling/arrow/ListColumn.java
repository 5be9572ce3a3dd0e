package dev.kindling.arrow;

import dev.kindling.proto.DataType.KindCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arrays, or maps as arrays of key-value structs. Each row is a range of {@link #elements}. */
public final class ListColumn extends Column {
  private final Offsets offsets;
  private final Column elements;

  ListColumn(ArrowField field, Validity validity, Offsets offsets, Column elements) {
    super(field, validity);
    this.offsets = offsets;
    this.elements = elements;
  }

  public Column elements() {
    return elements;
  }

  public int start(int row) {
    return offsets.start(row);
  }

  public int end(int row) {
    return offsets.start(row + 1);
  }

  @Override
  Object presentValue(int row) {
    int end = end(row);
    if (field.kind == KindCase.MAP) {
      StructColumn entries = (StructColumn) elements;
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = start(row); i < end; i++) {
        map.put(entries.child(0).value(i), entries.child(1).value(i));
      }
      return map;
    }
    List<@Nullable Object> list = new ArrayList<>(end - start(row));
    for (int i = start(row); i < end; i++) {
      list.add(elements.value(i));
    }
    return list;
  }
}
