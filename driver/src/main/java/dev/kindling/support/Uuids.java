package dev.kindling.support;

import java.util.UUID;

/** Reads UUIDs strictly: {@link UUID#fromString} also takes groups that are too short or long. */
public final class Uuids {
  private Uuids() {}

  /** Throws {@link IllegalArgumentException} unless the text is a UUID in full, in either case. */
  public static UUID parse(String text) {
    UUID uuid = UUID.fromString(text);
    if (!uuid.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("not a UUID in full");
    }
    return uuid;
  }
}
