package dev.kindling.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The results as Markdown tables. */
final class Report {
  private Report() {}

  static String costs(List<Result> results) {
    Markdown wall = Markdown.ofFigures(row("Wall time", Client::label, "Over floor", "Lead"));
    Markdown cpu = Markdown.ofFigures(row("Client CPU, peak heap", Client::label, "Lead"));
    for (Result result : results) {
      wall.add(
          row(
              result,
              cost -> time(cost.wall()),
              percent(result.overFloor()),
              ratio(result.lead(Sample::wall))));
      cpu.add(
          row(
              result,
              cost -> time(cost.cpu()) + ", " + Math.round(cost.heap() / 1e6) + " MB",
              ratio(result.lead(Sample::cpu))));
    }
    return wall + "\n" + cpu;
  }

  static String goals(List<Result> results) {
    Markdown table = Markdown.ofFigures(List.of("Goal", "Wanted", "Lead", "Outcome"));
    for (Result result : results) {
      for (Goal goal : Goal.ALL) {
        OptionalDouble lead = result.lead(goal.figure(), goal.rivals());
        if (goal.job().equals(result.job().name()) && lead.isPresent()) {
          table.add(
              List.of(
                  result.job().title() + ": " + goal.measure(),
                  rounded(goal.lead()) + "x",
                  ratio(lead),
                  lead.getAsDouble() >= goal.lead() ? "met" : "**missed**"));
        }
      }
    }
    return table.toString();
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

  private static String ratio(OptionalDouble ratio) {
    return ratio.isPresent() ? rounded(ratio.getAsDouble()) + "x" : Markdown.NONE;
  }

  private static String percent(OptionalDouble fraction) {
    return fraction.isPresent() ? Math.round(100 * fraction.getAsDouble()) + "%" : Markdown.NONE;
  }

  private static List<String> row(Result result, Function<Sample, String> cell, String... last) {
    return row(
        result.job().title(),
        client -> Optional.ofNullable(result.costs().get(client)).map(cell).orElse(Markdown.NONE),
        last);
  }

  private static List<String> row(String first, Function<Client, String> cell, String... last) {
    List<String> cells = new ArrayList<>(List.of(first));
    for (Client client : Client.values()) {
      cells.add(cell.apply(client));
    }
    cells.addAll(List.of(last));
    return cells;
  }
}
