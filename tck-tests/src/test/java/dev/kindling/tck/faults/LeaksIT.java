package dev.kindling.tck.faults;

import static dev.kindling.tck.support.Eventually.eventually;
import static dev.kindling.tck.support.Queries.readInOrder;
import static dev.kindling.tck.support.Queries.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.kindling.KindlingDataSource;
import dev.kindling.localspark.Relay;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.tck.support.Background;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class LeaksIT {
  private static final long HEAP_NOISE = 8 << 20;

  private final Spark spark = Spark.main();

  private static long driverThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("kindling-"))
        .count();
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  @Test
  void connectionsThatAreOpenedAndClosedLeaveNothing() throws Exception {
    try (Relay relay = new Relay(spark.port())) {
      String url = spark.urlThrough(relay.port(), "");
      long threads = driverThreads();
      openAndClose(url, 20);
      long heap = liveHeap();
      openAndClose(url, Soak.size(500, 10_000));
      assertThat(driverThreads()).isLessThanOrEqualTo(threads);
      eventually("every socket is closed", () -> relay.socketsOpen() == 0);
      assertThat(liveHeap()).isLessThan(heap + HEAP_NOISE);
    }
  }

  private static void openAndClose(String url, int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      try (Connection connection = DriverManager.getConnection(url)) {
        assertThat(connection.isValid(30)).isTrue();
        if (i % 20 == 0) {
          assertThat(text(connection, "SELECT 1")).isEqualTo("1");
        }
      }
    }
  }

  @Test
  void sixtyFourThreadsOnAPoolLeaveNothing() throws Exception {
    Queue<ExecutePlanRequest> latest = new ConcurrentLinkedQueue<>();
    long threads = driverThreads();
    try (Relay relay = new Relay(spark.port());
        Tap asker = new Tap(spark);
        HikariDataSource pool = new HikariDataSource()) {
      KindlingDataSource source = new KindlingDataSource();
      source.setUrl(spark.urlThrough(relay.port(), ""));
      source.addHookFactory(
          connection ->
              request -> {
                latest.add(request);
                if (latest.size() > 200) {
                  latest.poll();
                }
                return request;
              });
      pool.setDataSource(source);
      pool.setMaximumPoolSize(8);
      pool.setConnectionTimeout(120_000);

      work(pool, 1);
      long heap = liveHeap();
      work(pool, Soak.size(2, 600));
      for (ExecutePlanRequest execution : latest) {
        eventually("the server forgets each execution", () -> asker.serverHasForgotten(execution));
      }
      assertThat(relay.socketsAccepted()).isLessThanOrEqualTo(8);
      assertThat(driverThreads()).isLessThanOrEqualTo(threads + 8 * 5);
      assertThat(liveHeap()).isLessThan(heap + HEAP_NOISE);
    }
    eventually("the threads end", () -> driverThreads() <= threads);
  }

  private static void work(DataSource pool, int seconds) throws Exception {
    Instant end = Instant.now().plusSeconds(seconds);
    List<Background<Integer>> workers =
        IntStream.range(0, 64)
            .mapToObj(n -> Background.start(() -> queryUntil(end, pool, n)))
            .toList();
    Thread.sleep(seconds * 1000L);
    for (Background<Integer> worker : workers) {
      worker.join();
    }
  }

  /** Reads results to their end, and leaves others unread for the pool to close. */
  private static int queryUntil(Instant end, DataSource pool, int worker) throws SQLException {
    int queries = 0;
    do {
      try (Connection connection = pool.getConnection()) {
        Statement statement = connection.createStatement();
        if ((worker + queries++) % 3 == 0) {
          assertThat(statement.executeQuery("SELECT id FROM range(30000)").next()).isTrue();
        } else {
          assertThat(readInOrder(statement.executeQuery("SELECT id FROM range(100)"), 0))
              .isEqualTo(100);
        }
      }
    } while (Instant.now().isBefore(end));
    return queries;
  }

  @Test
  void aConnectionThatIsDroppedUnclosedIsClosedThoughItsHookKeepsIt() throws Exception {
    try (Relay relay = new Relay(spark.port())) {
      KindlingDataSource source = new KindlingDataSource();
      source.setUrl(spark.urlThrough(relay.port(), ""));
      source.addHookFactory(
          kept -> request -> request.toBuilder().addTags(kept.getSessionId()).build());
      assertThat(source.getConnection().isValid(10)).isTrue();
      eventually(
          "its socket is closed",
          () -> {
            System.gc();
            return relay.socketsOpen() == 0;
          });
    }
  }

  @Test
  void theJvmExitsWithAConnectionAndAResultLeftOpen() {
    assertThat(Jvm.java().run(LeavesItOpen.class, spark.url()).output()).isEqualTo("true");
  }

  @Test
  void theDriversClassLoaderCanBeCollected() {
    List<String> arguments = new ArrayList<>(List.of(spark.url()));
    Jvm.driverClassPath().forEach(entry -> arguments.add(entry.toString()));
    assertThat(
            Jvm.java()
                .withoutDriver()
                .run(Unloads.class, arguments.toArray(String[]::new))
                .output())
        .isEqualTo("collected");
  }

  /** Ends without closing anything. */
  public static final class LeavesItOpen {
    public static void main(String[] args) throws SQLException {
      Statement statement = DriverManager.getConnection(args[0]).createStatement();
      System.out.println(statement.executeQuery("SELECT id FROM range(1000000)").next());
    }

    private LeavesItOpen() {}
  }

  /**
   * Uses the driver from a class loader of its own, as an application server does, and drops it.
   */
  public static final class Unloads {
    public static void main(String[] args) throws Exception {
      WeakReference<ClassLoader> loader = useDriver(args);
      for (int i = 0; i < 20 && loader.get() != null; i++) {
        System.gc();
        Thread.sleep(100);
      }
      System.out.println(loader.get() == null ? "collected" : "pinned");
    }

    private static WeakReference<ClassLoader> useDriver(String[] args) throws Exception {
      URL[] jars = new URL[args.length - 1];
      for (int i = 1; i < args.length; i++) {
        jars[i - 1] = Path.of(args[i]).toUri().toURL();
      }
      try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
        Class<?> type = loader.loadClass("dev.kindling.KindlingDriver");
        Driver driver = type.asSubclass(Driver.class).getConstructor().newInstance();
        try (Connection connection = driver.connect(args[0], new Properties())) {
          connection.createStatement().executeQuery("SELECT id FROM range(100000)").next();
          connection.getMetaData().getSchemas().close();
        }
        type.getMethod("deregister").invoke(null);
        return new WeakReference<>(loader);
      }
    }

    private Unloads() {}
  }
}
