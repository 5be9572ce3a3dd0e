package dev.kindling.arrow;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** A float or a double in JSON, which has no number for NaN or an infinity: those are strings. */
public final class FloatingJson {
  private FloatingJson() {}

  public static void write(Number number, JsonWriter out) throws IOException {
    if (Double.isFinite(number.doubleValue())) {
      out.jsonValue(number.toString());
    } else {
      out.value(number.toString());
    }
  }
}
