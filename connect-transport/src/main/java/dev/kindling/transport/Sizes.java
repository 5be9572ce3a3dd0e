package dev.kindling.transport;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes as Spark's settings spell them, such as {@code 512m} or {@code 3221225472b}. */
public final class Sizes {
  private static final Pattern SIZE = Pattern.compile("\\s*([1-9]\\d*)\\s*([kmgtp]?)b?\\s*");

  private Sizes() {}

  /** In bytes. Gives {@code otherwise} for a setting that is missing, zero or not a size. */
  public static long parse(@Nullable String setting, long otherwise) {
    Matcher size = SIZE.matcher(String.valueOf(setting).toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return otherwise;
    }
    int thousands = size.group(2).isEmpty() ? 0 : "kmgtp".indexOf(size.group(2)) + 1;
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * thousands);
  }
}
