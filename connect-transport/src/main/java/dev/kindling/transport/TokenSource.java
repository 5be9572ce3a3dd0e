package dev.kindling.transport;

/** Gives bearer tokens that expire. It is called on a background thread, and may block. */
public interface TokenSource {
  /** A token for the next call. An exception's message is shown to the user. */
  String token() throws Exception;

  /** Says that the server refused the last token, so that a kept copy must not be given again. */
  default void refused() {}
}
