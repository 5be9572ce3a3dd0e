package dev.kindling.arrow;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.time.ZoneId;

/** A VARIANT value in its binary encoding. */
public final class Variant {
  final byte[] value;
  final byte[] metadata;

  Variant(byte[] value, byte[] metadata) {
    this.value = value;
    this.metadata = metadata;
  }

  /**
   * Writes the value as Spark's {@code to_json} does, with instants at their offset in {@code
   * zone}.
   *
   * @throws ArrowException if the encoding is damaged
   */
  public void writeJson(JsonWriter out, ZoneId zone) throws IOException {
    new VariantPrinter(Buffers.wrap(value), Buffers.wrap(metadata), zone, out).print();
  }
}
