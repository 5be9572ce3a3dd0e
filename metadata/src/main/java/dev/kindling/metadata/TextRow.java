package dev.kindling.metadata;

import dev.kindling.arrow.Batch;
import java.util.List;
import java.util.Objects;

/** One row of what a command reported. Columns go by position, since settings rename them. */
final class TextRow {
  private final Batch batch;
  private final int row;

  private TextRow(Batch batch, int row) {
    this.batch = batch;
    this.row = row;
  }

  static void addAll(Batch batch, List<TextRow> rows) {
    for (int row = 0; row < batch.rowCount(); row++) {
      rows.add(new TextRow(batch, row));
    }
  }

  /** Null reads as empty. */
  String get(int column) {
    return Objects.toString(batch.column(column).value(row), "");
  }
}
