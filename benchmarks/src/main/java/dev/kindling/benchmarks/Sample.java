package dev.kindling.benchmarks;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one operation cost a client, in seconds and bytes. */
record Sample(long operations, double wall, double cpu, double heap, long checksum) {
  /** Reads the line that {@link Meter} prints. */
  static Sample parse(String line) {
    String[] words = line.split(" ", -1);
    long operations = Long.parseLong(words[0]);
    double nanosToSecondsEach = 1e-9 / operations;
    return new Sample(
        operations,
        Long.parseLong(words[1]) * nanosToSecondsEach,
        Long.parseLong(words[2]) * nanosToSecondsEach,
        Double.parseDouble(words[3]),
        Long.parseLong(words[4]));
  }

  /** Medians, but the mean for CPU time, which the system counts in coarse ticks. */
  static Sample summarise(List<Sample> samples, long checksum) {
    return new Sample(
        samples.stream().mapToLong(Sample::operations).sum(),
        median(samples, Sample::wall),
        samples.stream().mapToDouble(Sample::cpu).average().orElseThrow(),
        median(samples, Sample::heap),
        checksum);
  }

  private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
    return samples.stream().mapToDouble(figure).sorted().toArray()[samples.size() / 2];
  }
}
