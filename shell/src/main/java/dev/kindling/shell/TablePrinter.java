package dev.kindling.shell;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jline.utils.AttributedString;

/** Prints a result of any length as a table. Its first rows set the widths, and nothing is cut. */
final class TablePrinter {
  private static final int MEASURED_ROWS = 1000;
  private static final int WIDEST_PADDING = 100;

  private final ResultSet rows;
  private final Writer out;
  private final String[] labels;
  private final boolean[] numeric;
  private final int[] widths;

  TablePrinter(ResultSet rows, Writer out) throws SQLException {
    this.rows = rows;
    this.out = out;
    ResultSetMetaData columns = rows.getMetaData();
    labels = new String[columns.getColumnCount()];
    numeric = new boolean[labels.length];
    widths = new int[labels.length];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = columns.getColumnLabel(i + 1);
      numeric[i] = columns.isSigned(i + 1);
    }
  }

  void print() throws SQLException, IOException {
    List<String[]> measured = new ArrayList<>();
    while (measured.size() < MEASURED_ROWS && rows.next()) {
      measured.add(currentRow());
    }
    measure(labels);
    measured.forEach(this::measure);

    printRule();
    printRow(labels);
    printRule();
    for (String[] row : measured) {
      printRow(row);
    }
    while (rows.next()) {
      printRow(currentRow());
    }
    printRule();
  }

  private String[] currentRow() throws SQLException {
    String[] row = new String[labels.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = Objects.requireNonNullElse(rows.getString(i + 1), "NULL");
    }
    return row;
  }

  private void measure(String[] row) {
    for (int i = 0; i < row.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(width(row[i]), WIDEST_PADDING));
    }
  }

  private void printRule() throws IOException {
    for (int width : widths) {
      out.append('+').append("-".repeat(width + 2));
    }
    out.append("+\n");
  }

  private void printRow(String[] row) throws IOException {
    for (int i = 0; i < row.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - width(row[i])));
      out.append("| ").append(numeric[i] ? padding + row[i] : row[i] + padding).append(' ');
    }
    out.append("|\n");
  }

  /** In terminal columns, of which an ideograph takes two. */
  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }
}
