package dev.kindling.transport;

/** Gives bearer tokens that expire. It is called on a background thread, and may block. */
public interface TokenSource {
  /**
   * A token for the next call. An exception's message is shown to the user. After an {@code
   * IOException} the call is tried again.
   */
  String token() throws Exception;

  /**
   * Says that the server refused the last token, so that a kept copy must not be given again. Does
   * not block.
   */
  default void refused() {}
}
