package dev.kindling.transport;

import dev.kindling.proto.ConfigRequest;
import dev.kindling.proto.ConfigResponse;
import dev.kindling.proto.KeyValue;
import dev.kindling.transport.UnaryCalls.Retry;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A session's configuration, one RPC for each method.
 *
 * <p>Spark 3.5 replaces a lost session with an empty one, and does not say so. There the session is
 * marked with a key of this connection's own, and every read checks that the key is still set.
 */
final class SessionConfig {
  private final UnaryCalls calls;
  private final Identity identity;
  private volatile @Nullable String marker;

  SessionConfig(UnaryCalls calls, Identity identity) {
    this.calls = calls;
    this.identity = identity;
  }

  CompletableFuture<Map<String, @Nullable String>> get(Collection<String> keys, Retry retry) {
    String expected = marker;
    ConfigRequest.GetOption.Builder get = ConfigRequest.GetOption.newBuilder().addAllKeys(keys);
    if (expected != null) {
      get.addKeys(expected);
    }
    return Futures.map(
        send(operation().setGetOption(get), retry),
        response -> {
          Map<String, @Nullable String> values = new LinkedHashMap<>();
          for (KeyValue pair : response.getPairsList()) {
            values.put(pair.getKey(), pair.hasValue() ? pair.getValue() : null);
          }
          if (expected != null && values.remove(expected) == null && expected.equals(marker)) {
            throw identity.lose(null);
          }
          return values;
        });
  }

  /** The keys that were set and start with {@code prefix}, which is cut off. */
  CompletableFuture<Map<String, String>> getWithPrefix(String prefix) {
    ConfigRequest.GetAll.Builder get = ConfigRequest.GetAll.newBuilder().setPrefix(prefix);
    return Futures.map(
        send(operation().setGetAll(get), Retry.PATIENT),
        response -> {
          Map<String, String> values = new LinkedHashMap<>();
          response.getPairsList().forEach(pair -> values.put(pair.getKey(), pair.getValue()));
          return values;
        });
  }

  /** Gives Spark's warnings, such as that a key is deprecated. */
  CompletableFuture<List<String>> set(Map<String, String> values, Retry retry) {
    ConfigRequest.Set.Builder set = ConfigRequest.Set.newBuilder();
    values.forEach((key, value) -> set.addPairsBuilder().setKey(key).setValue(value));
    return Futures.map(send(operation().setSet(set), retry), ConfigResponse::getWarningsList);
  }

  /** Fails unless the server has the session that this connection opened. */
  CompletableFuture<?> verify(Retry retry) {
    return get(Collections.emptyList(), retry);
  }

  /** Sets a new marker, and checks for it from then on. */
  CompletableFuture<?> mark() {
    String key = "kindling.connection." + Ids.next();
    return Futures.map(
        set(Collections.singletonMap(key, "open"), Retry.PATIENT), warnings -> marker = key);
  }

  /** Stops checking for the marker, and returns its key if there was one. */
  @Nullable String forgetMarker() {
    String key = marker;
    marker = null;
    return key;
  }

  CompletableFuture<?> unset(String key) {
    return send(operation().setUnset(ConfigRequest.Unset.newBuilder().addKeys(key)), Retry.PROMPT);
  }

  private static ConfigRequest.Operation.Builder operation() {
    return ConfigRequest.Operation.newBuilder();
  }

  private CompletableFuture<ConfigResponse> send(
      ConfigRequest.Operation.Builder operation, Retry retry) {
    ConfigRequest request = identity.config().setOperation(operation).build();
    return calls.call(Rpc.CONFIG, request, ConfigResponse.parser(), retry);
  }
}
