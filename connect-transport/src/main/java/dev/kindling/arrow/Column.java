package dev.kindling.arrow;

import dev.kindling.proto.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch, read in place. Its lengths and offsets were checked when it was decoded.
 *
 * <p>A subclass reads its layout without boxing. {@link #value} gives the plain values that {@link
 * BatchWriter} takes: {@code Boolean}, {@code Byte} to {@code Long}, {@code Float}, {@code Double},
 * {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code Instant}, {@code
 * LocalDateTime}, {@code LocalTime}, {@code Period}, {@code Duration}, {@link CalendarInterval},
 * {@link Variant}, {@link Geometry}, a {@code List} for an array or a struct, and an ordered {@code
 * Map}.
 */
public abstract class Column {
  final ArrowField field;
  private final Validity validity;

  Column(ArrowField field, Validity validity) {
    this.field = field;
    this.validity = validity;
  }

  /** The Spark type as far as Arrow tells it, which is without lengths and interval fields. */
  public final DataType type() {
    return field.sparkType();
  }

  public final Validity validity() {
    return validity;
  }

  public final boolean isNull(int row) {
    return validity.isNull(row);
  }

  public final @Nullable Object value(int row) {
    return isNull(row) ? null : presentValue(row);
  }

  abstract Object presentValue(int row);
}
