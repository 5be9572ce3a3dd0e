package dev.kindling.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The results as Markdown tables. */
final class Report {
  private Report() {}

  static String costs(List<Result> results) {
    return table("Wall time", results, Sample::wall, cost -> "")
        + "\n"
        + table(
            "Client CPU, peak heap",
            results,
            Sample::cpu,
            cost -> ", " + Math.round(cost.heap() / 1e6) + " MB");
  }

  static String profiles(List<Result> results) {
    Markdown table = Markdown.ofText(List.of("Profile", "Server CPU", "Kindling's CPU"));
    for (Result result : results) {
      Profile profile = result.profile();
      if (profile != null) {
        table.add(List.of(result.job().title(), profile.server(), profile.client()));
      }
    }
    return table.toString();
  }

  static String time(double seconds) {
    if (seconds >= 1) {
      return rounded(seconds) + " s";
    }
    return seconds >= 1e-3 ? rounded(seconds * 1e3) + " ms" : rounded(seconds * 1e6) + " µs";
  }

  private static String rounded(double value) {
    return new BigDecimal(value, new MathContext(3)).toPlainString();
  }

  private static Markdown table(
      String heading,
      List<Result> results,
      ToDoubleFunction<Sample> figure,
      Function<Sample, String> more) {
    Markdown table = Markdown.ofFigures(row(heading, Client::label, "Lead"));
    for (Result result : results) {
      OptionalDouble lead = result.lead(figure);
      table.add(
          row(
              result.job().title(),
              client -> {
                Sample cost = result.costs().get(client);
                return cost == null
                    ? Markdown.NONE
                    : time(figure.applyAsDouble(cost)) + more.apply(cost);
              },
              lead.isPresent() ? rounded(lead.getAsDouble()) + "x" : Markdown.NONE));
    }
    return table;
  }

  private static List<String> row(String first, Function<Client, String> cell, String last) {
    List<String> cells = new ArrayList<>(List.of(first));
    for (Client client : Client.values()) {
      cells.add(cell.apply(client));
    }
    cells.add(last);
    return cells;
  }
}
