package dev.kindling.benchmarks;

import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a job cost each client that could do it. */
record Result(Job job, Map<Client, Sample> costs, @Nullable Profile profile) {
  /** How many times Kindling's figure goes into the best peer's. */
  OptionalDouble lead(ToDoubleFunction<Sample> figure) {
    Sample ours = costs.get(Client.KINDLING);
    if (ours == null || figure.applyAsDouble(ours) == 0) {
      return OptionalDouble.empty();
    }
    return costs.entrySet().stream()
        .filter(cost -> cost.getKey().isPeer())
        .mapToDouble(cost -> figure.applyAsDouble(cost.getValue()) / figure.applyAsDouble(ours))
        .min();
  }

  boolean driversAgree() {
    return costs.entrySet().stream()
            .filter(cost -> cost.getKey() != Client.FLOOR)
            .mapToLong(cost -> cost.getValue().checksum())
            .distinct()
            .count()
        <= 1;
  }
}
