package dev.kindling.values;

import dev.kindling.arrow.Ascii;

/** Prints a 128-bit decimal in plain digits, several times faster than BigDecimal does. */
final class DecimalText {
  private static final int MOST_LENGTH = "-0.".length() + 39;
  private static final int INT_DIGITS = 10;
  private static final int INT_LENGTH = "-0.".length() + INT_DIGITS;
  private static final long LOW_HALF = 0xFFFFFFFFL;
  private static final long BILLION = 1_000_000_000;

  /** Filled from the end. */
  private final byte[] text;

  private final int scale;
  private int start;
  private int digits;

  private DecimalText(int length, int scale) {
    this.text = new byte[length];
    this.start = length;
    this.scale = scale;
  }

  /** For a scale from 0 to 38. */
  static String of(long high, long low, int scale) {
    boolean fitsInt = high == low >> 63 && low == (int) low && scale <= INT_DIGITS;
    DecimalText out = new DecimalText(fitsInt ? INT_LENGTH : MOST_LENGTH, scale);
    if (high >= 0) {
      out.prependMagnitude(high, low);
    } else {
      out.prependMagnitude(low == 0 ? -high : ~high, -low);
      out.text[--out.start] = '-';
    }
    return Ascii.string(out.text, out.start, out.text.length - out.start);
  }

  private void prependMagnitude(long high, long low) {
    // Long division by a billion, 32 bits at a time, until the rest fits a long.
    while (high != 0 || low < 0) {
      long upper = high >>> 32;
      long second = (upper % BILLION) << 32 | (high & LOW_HALF);
      long third = (second % BILLION) << 32 | low >>> 32;
      long fourth = (third % BILLION) << 32 | (low & LOW_HALF);
      high = (upper / BILLION) << 32 | second / BILLION;
      low = (third / BILLION) << 32 | fourth / BILLION;
      prepend(fourth % BILLION, digits + 9);
    }
    prepend(low, scale + 1);
  }

  /** Prepends a number's digits, and then zeros until there are {@code leastDigits} in all. */
  private void prepend(long number, int leastDigits) {
    for (long rest = number; rest != 0 || digits < leastDigits; rest /= 10) {
      if (digits++ == scale && scale > 0) {
        text[--start] = '.';
      }
      text[--start] = (byte) ('0' + rest % 10);
    }
  }
}
