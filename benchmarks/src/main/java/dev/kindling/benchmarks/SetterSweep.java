package dev.kindling.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Times every setter: the calling thread's CPU time to make a value, set it, add the row to a batch
 * and send that.
 */
public final class SetterSweep {
  private static final int PASSES = 5;

  /** So that the table is not twice as long as a screen. */
  private static final int SIDE_BY_SIDE = 2;

  private SetterSweep() {}

  /** Takes the URL and the number of rows in a batch. */
  public static void main(String[] args) throws Exception {
    List<Setter> setters = Setter.all();
    double[] best = new double[setters.size()];
    Arrays.fill(best, Double.MAX_VALUE);
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement()) {
      for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < best.length; i++) {
          statement.execute(
              "CREATE TABLE bound (v %s) USING parquet".formatted(setters.get(i).column()));
          best[i] = Math.min(best[i], time(connection, setters.get(i), Integer.parseInt(args[1])));
          statement.execute("DROP TABLE bound");
        }
      }
    }
    System.out.print(table(setters, best));
  }

  private static double time(Connection connection, Setter setter, int rows) throws Exception {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO bound VALUES (?)")) {
      long start = threads.getCurrentThreadCpuTime();
      for (int row = 0; row < rows; row++) {
        setter.bind().set(insert, row);
        insert.addBatch();
      }
      insert.executeBatch();
      return (double) (threads.getCurrentThreadCpuTime() - start) / rows;
    }
  }

  private static Markdown table(List<Setter> setters, double[] nanos) {
    Markdown table = Markdown.ofText(List.of("Setter", "ns", "Setter", "ns"));
    int height = (setters.size() + SIDE_BY_SIDE - 1) / SIDE_BY_SIDE;
    for (int row = 0; row < height; row++) {
      List<String> cells = new ArrayList<>();
      for (int i = row; i < SIDE_BY_SIDE * height; i += height) {
        cells.addAll(
            i < nanos.length
                ? List.of("`" + setters.get(i).name() + "`", "%.0f".formatted(nanos[i]))
                : List.of("", ""));
      }
      table.add(cells);
    }
    return table;
  }
}
