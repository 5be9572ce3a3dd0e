package dev.kindling.transport;

import dev.kindling.proto.ExecutePlanRequest;

/** Sees each execution before it is sent, and may change it or stop it by throwing. */
public interface RequestHook {
  ExecutePlanRequest apply(ExecutePlanRequest request) throws Exception;
}
