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

/** A session's configuration. Reading keys by name also checks its {@link Marker}. */
final class SessionConfig {
  private final Service service;
  private volatile @Nullable Marker marker;

  SessionConfig(Service service) {
    this.service = service;
  }

  CompletableFuture<Map<String, @Nullable String>> get(Collection<String> keys, Retry retry) {
    Marker expected = marker;
    ConfigRequest.GetOption.Builder get = ConfigRequest.GetOption.newBuilder().addAllKeys(keys);
    if (expected != null) {
      get.addKeys(expected.key());
    }
    return Futures.chain(
        service.config(operation().setGetOption(get), retry),
        response -> {
          Map<String, @Nullable String> values = new LinkedHashMap<>();
          for (KeyValue pair : response.getPairsList()) {
            values.put(pair.getKey(), pair.hasValue() ? pair.getValue() : null);
          }
          if (expected == null || values.remove(expected.key()) != null) {
            return CompletableFuture.completedFuture(values);
          }
          return Futures.map(
              Futures.chain(expected.requireUploaded(), cached -> setKey(expected)), set -> values);
        });
  }

  /** The keys that were set and start with {@code prefix}, which is cut off. */
  CompletableFuture<Map<String, String>> getWithPrefix(String prefix) {
    ConfigRequest.GetAll.Builder get = ConfigRequest.GetAll.newBuilder().setPrefix(prefix);
    return Futures.map(
        service.config(operation().setGetAll(get), Retry.PATIENT),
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
    return Futures.map(
        service.config(operation().setSet(set), retry), ConfigResponse::getWarningsList);
  }

  /** Fails unless the server has the session that this connection opened. */
  CompletableFuture<?> verify(Retry retry) {
    return get(Collections.emptyList(), retry);
  }

  /** Marks the session, and checks for the mark from then on. */
  CompletableFuture<?> mark() {
    Marker fresh = new Marker(service);
    CompletableFuture<List<String>> keySet = setKey(fresh);
    return Futures.map(Futures.chain(fresh.upload(), hash -> keySet), set -> marker = fresh);
  }

  private CompletableFuture<List<String>> setKey(Marker mark) {
    return set(Collections.singletonMap(mark.key(), "open"), Retry.PATIENT);
  }

  /** Leaves no key behind in a session that goes on. */
  CompletableFuture<?> unmark() {
    Marker mark = marker;
    return mark == null
        ? CompletableFuture.completedFuture(this)
        : service.config(
            operation().setUnset(ConfigRequest.Unset.newBuilder().addKeys(mark.key())),
            Retry.PROMPT);
  }

  private static ConfigRequest.Operation.Builder operation() {
    return ConfigRequest.Operation.newBuilder();
  }
}
