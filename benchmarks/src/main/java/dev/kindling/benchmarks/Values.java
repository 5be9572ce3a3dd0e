package dev.kindling.benchmarks;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes what a driver reads: into a checksum, or when timed, just out of the optimiser's reach. */
final class Values {
  private final boolean checking;
  private long checksum;

  @SuppressWarnings("UnusedVariable") // Storing the value makes the driver really build it.
  private @Nullable Object last;

  Values(boolean checking) {
    this.checking = checking;
  }

  boolean checking() {
    return checking;
  }

  void add(long value) {
    checksum = checksum * 31 + value;
  }

  void addObject(@Nullable Object value) {
    last = value;
    if (checking) {
      add(canonical(value).hashCode());
    }
  }

  long checksum() {
    return checksum;
  }

  /** Drivers may differ in a number's class, but not in its value. */
  private static String canonical(@Nullable Object value) {
    if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }
}
