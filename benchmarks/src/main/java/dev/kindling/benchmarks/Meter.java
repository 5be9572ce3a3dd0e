package dev.kindling.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.concurrent.Callable;

/** Measures this JVM, and prints each sample as a line for {@link Sample#parse}. */
final class Meter {
  private Meter() {}

  /** Measures a run that gives its number of operations. */
  static void measure(Callable<Long> run, Values values) throws Exception {
    heapPools().forEach(MemoryPoolMXBean::resetPeakUsage);
    long cpu = cpuNanos();
    long start = System.nanoTime();
    long operations = run.call();
    print(operations, System.nanoTime() - start, cpuNanos() - cpu, values.checksum());
  }

  static void print(long operations, long wallNanos, long cpuNanos, long checksum) {
    long heap = heapPools().stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
    System.out.println(operations + " " + wallNanos + " " + cpuNanos + " " + heap + " " + checksum);
  }

  /** Of all threads, the compiler's and the collector's too. */
  static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  private static List<MemoryPoolMXBean> heapPools() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .toList();
  }
}
