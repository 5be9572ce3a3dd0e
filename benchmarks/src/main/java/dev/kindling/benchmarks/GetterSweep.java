package dev.kindling.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Times every type through every getter that takes it. Each result is scrollable, and so is read
 * again and again without the server.
 */
public final class GetterSweep {
  private static final String TYPES =
      """
      BOOLEAN: id % 3 = 0
      TINYINT: tinyint(id % 128)
      SMALLINT: smallint(id % 30000)
      INT: int(id * 7)
      BIGINT: xxhash64(id)
      FLOAT: float(id % 1000 / 8)
      DOUBLE: id % 1000 / 7.9d
      DECIMAL(12,2): CAST(id % 10000 / 100 AS DECIMAL(12,2))
      DECIMAL(38,10): CAST(hash(id) * 1234567.891 AS DECIMAL(38,10))
      STRING: concat('customer ', id)
      STRING, not ASCII: concat('Kunde \\u00fc\\u6771 ', id)
      STRING of a number: string(id % 128)
      STRING of a fraction: string(id / 100)
      STRING of a date: string(date_from_unix_date(int(id)))
      STRING of a timestamp: string(timestamp_millis(1600000000000 + id * 1001))
      STRING of a UUID: uuid()
      STRING of a URL: concat('https://example.com/', id)
      BINARY: unhex(md5(string(id)))
      DATE: date_from_unix_date(int(id))
      TIMESTAMP: timestamp_millis(1600000000000 + id * 1001)
      TIMESTAMP_NTZ: CAST(timestamp_millis(1600000000000 + id * 1001) AS TIMESTAMP_NTZ)
      TIME: make_time(int(id % 24), int(id % 60), 1.5)
      INTERVAL YEAR TO MONTH: make_ym_interval(0, int(id))
      INTERVAL DAY TO SECOND: make_dt_interval(0, 0, int(id), 1.5)
      INTERVAL, legacy: make_interval(0, 1, 0, int(id), 2, 3, 1.5)
      ARRAY: array(id, id + 1, id + 2)
      MAP: map('a', id, 'b', id + 1)
      STRUCT: named_struct('id', id, 'name', string(id))
      VARIANT: to_variant_object(named_struct('id', id, 'tags', array('a', string(id))))
      GEOMETRY: st_geomfromwkb(X'0101000000000000000000F03F0000000000000040')
      VOID: NULL
      """;

  /** The first pass only warms up, so that each getter is timed in a JVM that has seen them all. */
  private static final int PASSES = 2;

  private static final int READINGS = 12;

  private record Time(String getter, double byIndex, double byLabel) {
    String both() {
      return "%.0f, %.0f".formatted(byIndex, byLabel);
    }
  }

  private GetterSweep() {}

  /** Takes the URL and the number of rows. Every single time goes to standard error. */
  public static void main(String[] args) throws SQLException {
    String url = args[0] + ";spark.sql.timeType.enabled=true;spark.sql.geospatial.enabled=true";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement =
            connection.createStatement(
                ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
      for (int pass = 1; pass <= PASSES; pass++) {
        Markdown details = Markdown.ofFigures(List.of("Type", "Getter", "ns by index, by label"));
        Markdown summary =
            Markdown.ofFigures(
                List.of(
                    "ns by index, by label", "Getters", "`getObject`", "`getString`", "Slowest"));
        for (String line : TYPES.lines().toList()) {
          String[] type = line.split(": ", 2);
          List<Time> times =
              time(statement.executeQuery("SELECT " + type[1] + " v FROM range(" + args[1] + ")"));
          times.forEach(time -> details.add(List.of(type[0], time.getter, time.both())));
          summary.add(summarise(type[0], times));
        }
        if (pass == PASSES) {
          System.err.print(details);
          System.out.print(summary);
        }
      }
    }
  }

  private static List<String> summarise(String type, List<Time> times) {
    Time slowest = times.stream().max(Comparator.comparingDouble(Time::byIndex)).orElseThrow();
    return List.of(
        type,
        Integer.toString(times.size()),
        find(times, "getObject").both(),
        find(times, "getString").both(),
        "`" + slowest.getter + "` " + slowest.both());
  }

  private static Time find(List<Time> times, String getter) {
    return times.stream().filter(time -> time.getter.equals(getter)).findAny().orElseThrow();
  }

  private static List<Time> time(ResultSet rows) throws SQLException {
    List<Time> times = new ArrayList<>();
    for (Accessor getter : Accessor.all()) {
      try {
        times.add(
            new Time(getter.name(), time(rows, getter.byIndex()), time(rows, getter.byLabel())));
      } catch (SQLDataException refused) {
        // This getter does not take these values.
      }
    }
    return times;
  }

  /** The nanoseconds for {@code next()} and one read, in the fastest reading of the result. */
  private static double time(ResultSet rows, Accessor.Read read) throws SQLException {
    Values values = new Values(false);
    double best = Double.MAX_VALUE;
    for (int reading = 0; reading < READINGS; reading++) {
      rows.beforeFirst();
      int count = 0;
      long start = System.nanoTime();
      for (; rows.next(); count++) {
        read.into(values, rows);
      }
      best = Math.min(best, (double) (System.nanoTime() - start) / count);
    }
    return best;
  }
}
