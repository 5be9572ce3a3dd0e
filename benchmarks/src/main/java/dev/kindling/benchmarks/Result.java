package dev.kindling.benchmarks;

import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What a job cost each client that could do it. */
record Result(Job job, Map<Client, Sample> costs, @Nullable Profile profile) {
  /** How many times Kindling's figure goes into the best peer's. */
  OptionalDouble lead(ToDoubleFunction<Sample> figure) {
    return lead(figure, Client::isPeer);
  }

  OptionalDouble lead(ToDoubleFunction<Sample> figure, Predicate<Client> rivals) {
    Sample ours = costs.get(Client.KINDLING);
    if (ours == null || figure.applyAsDouble(ours) == 0) {
      return OptionalDouble.empty();
    }
    return costs.entrySet().stream()
        .filter(cost -> rivals.test(cost.getKey()))
        .mapToDouble(cost -> figure.applyAsDouble(cost.getValue()) / figure.applyAsDouble(ours))
        .min();
  }

  /** By what fraction Kindling's wall time exceeds the floor's. */
  OptionalDouble overFloor() {
    return lead(Sample::wall, Client.FLOOR::equals).stream().map(lead -> 1 / lead - 1).findAny();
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
