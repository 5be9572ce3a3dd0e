package dev.kindling.shell;

import dev.kindling.localspark.Distribution;
import dev.kindling.localspark.LocalSpark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A local Spark with a few small tables. */
final class SampleServer {
  private static final Map<String, String> TABLES =
      Map.of(
          "planets", "name STRING, radius_km INT, distance_au DECIMAL(5,2), rings BOOLEAN",
          "moons", "name STRING, planet STRING, radius_km DOUBLE, discovered INT",
          "missions", "name STRING, planet STRING, launched DATE");

  private SampleServer() {}

  /** Starts the server, which ends with this JVM, and gives its URL. */
  static String start(String version) throws IOException, InterruptedException, SQLException {
    AtomicInteger jars = new AtomicInteger();
    Distribution distribution =
        Distribution.fetch(version, List.of(), jar -> showDownload(jars.incrementAndGet(), jar));
    StatusLine.show("Starting Spark " + version + "...");
    LocalSpark spark = LocalSpark.builder(distribution).start();
    Runtime.getRuntime().addShutdownHook(new Thread(spark::close));
    createTables(spark);
    StatusLine.clear();
    return spark.url();
  }

  private static void showDownload(int count, String jar) {
    if (count == 1) {
      System.err.println("Fetching Spark, which happens once...");
    }
    StatusLine.show(count + " jars fetched: " + jar);
  }

  /** Each table is a directory with a CSV file, so that making it takes no Spark job. */
  private static void createTables(LocalSpark spark) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection(spark.url());
        Statement statement = connection.createStatement()) {
      for (Map.Entry<String, String> table : TABLES.entrySet()) {
        String name = table.getKey();
        statement.execute("CREATE TABLE %s (%s) USING csv".formatted(name, table.getValue()));
        Path directory = Files.createDirectories(spark.warehouse().resolve(name));
        try (InputStream rows = SampleServer.class.getResourceAsStream(name + ".csv")) {
          Files.copy(rows, directory.resolve("rows.csv"));
        }
      }
    }
  }
}
