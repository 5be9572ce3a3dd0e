package dev.kindling.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** The page of the docs that holds the results, each section between two comments. */
final class Page {
  private static final Path FILE = Testbed.ROOT.resolve("docs/performance.md");

  /** The chart shows the jobs up to this one, and the tables all of them. */
  private static final int CHARTED_JOBS = 9;

  private Page() {}

  static void write(Map<String, String> sections, List<Result> results) throws IOException {
    String page = Files.readString(FILE);
    for (Map.Entry<String, String> section : sections.entrySet()) {
      page =
          page.replaceFirst(
              "(?s)(?<=<!-- %1$s -->\n).*(?=<!-- end of %1$s -->)".formatted(section.getKey()),
              Matcher.quoteReplacement("\n" + section.getValue() + "\n"));
    }
    Files.writeString(FILE, page);
    Files.writeString(
        FILE.resolveSibling("performance.svg"), Chart.of(results.subList(0, CHARTED_JOBS)));
  }
}
