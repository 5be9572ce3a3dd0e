package dev.kindling.arrow;

/** A column of Spark's VOID type. */
final class NullColumn extends Column {
  NullColumn(ArrowField field) {
    super(field, Validity.ALL_NULL);
  }

  @Override
  Object presentValue(int row) {
    throw new AssertionError("every row is null");
  }
}
