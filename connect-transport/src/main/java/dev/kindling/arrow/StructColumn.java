package dev.kindling.arrow;

import dev.kindling.proto.DataType.KindCase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs, and the VARIANT and spatial values that Spark sends as structs of two fields. */
public final class StructColumn extends Column {
  private final Column[] children;

  StructColumn(ArrowField field, Validity validity, Column[] children) {
    super(field, validity);
    this.children = children;
  }

  public Column child(int index) {
    return children[index];
  }

  public Variant variant(int row) {
    return new Variant(bytes(0, row), bytes(1, row));
  }

  private Geometry geometry(int row) {
    return new Geometry((int) ((IntegerColumn) children[0]).get(row), bytes(1, row));
  }

  private byte[] bytes(int child, int row) {
    return ((BytesColumn) children[child]).bytes(row);
  }

  @Override
  Object presentValue(int row) {
    if (field.kind != KindCase.STRUCT) {
      return field.kind == KindCase.VARIANT ? variant(row) : geometry(row);
    }
    List<@Nullable Object> values = new ArrayList<>(children.length);
    for (Column child : children) {
      values.add(child.value(row));
    }
    return values;
  }
}
