package dev.kindling.values;

import dev.kindling.arrow.Column;
import dev.kindling.proto.DataType;

/** An array, struct or map of the driver's own, which knows its Spark type. */
public interface NestedValue {
  DataType sparkType();

  /** The value as {@link Column#value} gives it. */
  Object plainValue();
}
