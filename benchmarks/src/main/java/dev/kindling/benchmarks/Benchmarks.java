package dev.kindling.benchmarks;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The {@code benchmark} command. */
public final class Benchmarks {
  private static final String USAGE =
      """
      Usage: benchmark [OPTION...] [JOB...]

        --scale FACTOR     multiply the numbers of rows and tables; 0.01 makes a quick check
        --clients LIST     some of kindling,apache,kyuubi,floor
        --properties TEXT  add to Kindling's URL, such as 'key=value;key=value'
        --write            put the results in docs/performance.md and its chart

      Jobs (all by default):
      """;

  /** The chart shows the jobs up to this one, and the tables all of them. */
  private static final int CHARTED_JOBS = 9;

  private static final int SERVER_WARM_UP_QUERIES = 1000;

  private final List<String> names = new ArrayList<>();
  private Set<Client> clients = EnumSet.allOf(Client.class);
  private double scale = 1;
  private String properties = "";
  private boolean write;

  private Benchmarks(Iterator<String> words) {
    while (words.hasNext()) {
      String word = words.next();
      switch (word) {
        case "--scale" -> scale = Double.parseDouble(words.next());
        case "--properties" -> properties = words.next();
        case "--write" -> write = true;
        case "--clients" ->
            clients =
                EnumSet.copyOf(
                    Stream.of(words.next().toUpperCase(Locale.ROOT).split(","))
                        .map(Client::valueOf)
                        .toList());
        default -> names.add(word);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Locale.setDefault(Locale.ROOT);
    String usage =
        USAGE
            + new Jobs(1)
                .all().stream()
                    .map(job -> "  %-18s %s\n".formatted(job.name(), job.title()))
                    .collect(joining());
    if (List.of(args).contains("--help")) {
      System.out.print(usage);
      return;
    }
    try {
      System.exit(new Benchmarks(List.of(args).iterator()).run() ? 0 : 1);
    } catch (IllegalArgumentException | NoSuchElementException e) {
      System.err.println(
          (e.getMessage() == null ? "An option needs a value" : e.getMessage()) + "\n\n" + usage);
      System.exit(2);
    }
  }

  private boolean run() throws Exception {
    Jobs jobs = new Jobs(scale);
    List<Job> chosen = names.isEmpty() ? jobs.all() : names.stream().map(jobs::named).toList();
    List<Result> results = new ArrayList<>();
    try (Testbed testbed = new Testbed(properties);
        BareClient spark = new BareClient(testbed.spark().port())) {
      for (int i = 0; i < jobs.scaled(SERVER_WARM_UP_QUERIES); i++) {
        spark.sql("SELECT 1");
      }
      Tables tables = new Tables(spark, testbed.spark().warehouse(), jobs);
      for (Job job : chosen) {
        System.err.println(job.name() + "...");
        job.work().prepare(tables);
        results.add(Race.run(testbed, job, clients, scale));
      }
    }
    String report = machine() + "\n\n" + Report.of(results);
    System.out.print("\n" + report);

    List<String> disputed =
        results.stream()
            .filter(result -> !result.driversAgree())
            .map(result -> result.job().name())
            .toList();
    if (!disputed.isEmpty()) {
      System.err.println("The drivers read different values in " + disputed);
    } else if (write) {
      write(report, results);
    }
    return disputed.isEmpty();
  }

  private static void write(String report, List<Result> results) throws IOException {
    Path page = Testbed.ROOT.resolve("docs/performance.md");
    String section = "\n![Wall time of each driver](performance.svg)\n\n" + report + "\n";
    Files.writeString(
        page,
        Files.readString(page)
            .replaceFirst(
                "(?s)(?<=<!-- results -->\n).*(?=<!-- end of results -->)",
                Matcher.quoteReplacement(section)));
    Files.writeString(
        page.resolveSibling("performance.svg"),
        Chart.of(results.stream().limit(CHARTED_JOBS).toList()));
  }

  private static String machine() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return "Spark %s and Java %s on %s (%s), with %d cores and %d GiB shared by server and client."
        .formatted(
            Testbed.SPARK_VERSION,
            System.getProperty("java.version"),
            system.getName(),
            system.getArch(),
            system.getAvailableProcessors(),
            Math.round(system.getTotalMemorySize() / Math.pow(2, 30)));
  }
}
