package dev.kindling.benchmarks;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** The results as Markdown tables. */
final class Report {
  private static final String NONE = "-";

  private Report() {}

  static String of(List<Result> results) {
    return table(
            "Wall time",
            results,
            cost -> time(cost.wall()),
            result -> ratio(result.lead(Sample::wall)))
        + "\n"
        + table(
            "Client CPU, peak heap",
            results,
            cost -> time(cost.cpu()) + ", " + Math.round(cost.heap() / 1e6) + " MB",
            result -> ratio(result.lead(Sample::cpu)));
  }

  static String time(double seconds) {
    if (seconds >= 1) {
      return rounded(seconds, 3) + " s";
    }
    return seconds >= 1e-3 ? rounded(seconds * 1e3, 3) + " ms" : rounded(seconds * 1e6, 3) + " µs";
  }

  private static String ratio(OptionalDouble ratio) {
    return ratio.isPresent() ? rounded(ratio.getAsDouble(), 3) + "x" : NONE;
  }

  private static String rounded(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits)).toPlainString();
  }

  private static String table(
      String heading,
      List<Result> results,
      Function<Sample, String> cell,
      Function<Result, String> lead) {
    List<String> lines = new ArrayList<>();
    lines.add(row(heading, Client::label, "Lead"));
    lines.add(row("---", client -> "--:", "--:"));
    for (Result result : results) {
      lines.add(
          row(
              result.job().title(),
              client ->
                  Stream.ofNullable(result.costs().get(client)).map(cell).findAny().orElse(NONE),
              lead.apply(result)));
    }
    return String.join("", lines);
  }

  private static String row(String first, Function<Client, String> cell, String last) {
    String cells =
        Stream.of(Client.values())
            .map(c -> "%16s".formatted(cell.apply(c)))
            .collect(joining(" | "));
    return "| %-40s | %s | %7s |\n".formatted(first, cells, last);
  }
}
