package dev.kindling;

/** Gives bearer tokens that expire. Set one with {@link KindlingDataSource#setTokenProvider}. */
@FunctionalInterface
public interface TokenProvider {
  /**
   * Returns a token that is valid now. It is called for every call to the server, on the driver's
   * threads, so it should keep a token until that is about to expire. After an {@code IOException}
   * the call is tried again, for up to {@code retry_timeout}.
   */
  String getToken() throws Exception;
}
