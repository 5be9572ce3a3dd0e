package dev.kindling.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** A table that lines up on a terminal too. Without rows it prints as nothing. */
final class Markdown {
  static final String NONE = "-";

  private final List<List<String>> rows = new ArrayList<>();
  private final boolean figures;

  private Markdown(boolean figures, List<String> headings) {
    this.figures = figures;
    rows.add(headings);
  }

  /** All columns but the first are aligned right. */
  static Markdown ofFigures(List<String> headings) {
    return new Markdown(true, headings);
  }

  static Markdown ofText(List<String> headings) {
    return new Markdown(false, headings);
  }

  void add(List<String> cells) {
    rows.add(cells);
  }

  @Override
  public String toString() {
    if (rows.size() == 1) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows.size(); row++) {
      append(text, rows.get(row));
      if (row == 0) {
        List<String> rule = new ArrayList<>();
        rows.get(0).forEach(heading -> rule.add(isRight(rule.size()) ? "--:" : "---"));
        append(text, rule);
      }
    }
    return text.toString();
  }

  private void append(StringBuilder text, List<String> cells) {
    for (int column = 0; column < cells.size(); column++) {
      String format = "| %" + (isRight(column) ? "" : "-") + width(column) + "s ";
      text.append(format.formatted(cells.get(column)));
    }
    text.append("|\n");
  }

  private boolean isRight(int column) {
    return figures && column > 0;
  }

  private int width(int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).reduce(3, Math::max);
  }
}
