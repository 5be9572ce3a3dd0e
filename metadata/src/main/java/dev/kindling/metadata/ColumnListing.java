package dev.kindling.metadata;

import dev.kindling.metadata.Calls.Handler;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.StructField;
import dev.kindling.transport.SparkException;
import dev.kindling.types.SqlType;
import dev.kindling.types.TypeFamily;
import java.sql.DatabaseMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Lists columns, by having Spark analyze a read of each table.
 *
 * <p>A session remembers a file table as it first saw it, whatever other sessions do to it. So the
 * answer is held against the catalog, and a table that has changed is refreshed. Refreshing every
 * table would be slow, and would drop the data that anyone has cached.
 */
public final class ColumnListing {
  /** Holding comments and defaults against the catalog too takes another call for each table. */
  private static final int MOST_TABLES_CHECKED_IN_FULL = 20;

  private final Calls calls;
  private final Listing listing;
  private final NamePattern names;
  private int tables;

  private ColumnListing(Calls calls, Listing listing, NamePattern names) {
    this.calls = calls;
    this.listing = listing;
    this.names = names;
  }

  public static Listing of(Calls calls, Scope scope, NamePattern names) throws SparkException {
    return calls.fill(
        Layout.COLUMNS,
        listing -> {
          ColumnListing columns = new ColumnListing(calls, listing, names);
          new Tables(calls, scope, Schema::isInBuiltInCatalog, columns::visit).findAll();
        });
  }

  private void visit(Table table, boolean view, @Nullable TableSummary summary)
      throws SparkException {
    tables++;
    if (view || summary == null || !summary.isRememberedBySessions()) {
      // Spark does not pass on whether another catalog, or Delta, computes a column.
      boolean neverComputed = view || (summary != null && !summary.isDelta());
      analyze(table, columns -> add(table, columns, neverComputed));
    } else {
      analyze(table, columns -> addIfCurrent(table, summary, columns));
    }
  }

  private void addIfCurrent(Table table, TableSummary summary, DataType.Struct columns)
      throws SparkException {
    if (!summary.agreesWith(columns)) {
      refreshAndAdd(table);
    } else if (tables > MOST_TABLES_CHECKED_IN_FULL) {
      add(table, columns, true);
    } else {
      TableDescription.fetch(
          calls,
          table,
          "the columns",
          description -> {
            if (description.agreesWith(columns)) {
              add(table, columns, true);
            } else {
              refreshAndAdd(table);
            }
          });
    }
  }

  private void refreshAndAdd(Table table) throws SparkException {
    calls.command(
        "REFRESH TABLE " + table.sql(),
        none -> analyze(table, columns -> add(table, columns, true)),
        leaveOut(table));
  }

  private void analyze(Table table, Handler<DataType.Struct> onColumns) throws SparkException {
    calls.analyze(table.relation(), onColumns, leaveOut(table));
  }

  private Handler<SparkException> leaveOut(Table table) {
    return calls.warn("the columns of " + table.sql());
  }

  private void add(Table table, DataType.Struct columns, boolean neverComputed) {
    for (int i = 0; i < columns.getFieldsCount(); i++) {
      StructField column = columns.getFields(i);
      if (names.matches(column.getName())) {
        Listing.Row row = table.identify(listing.addRow(), "TABLE");
        row.set("ORDINAL_POSITION", i + 1)
            .set("IS_AUTOINCREMENT", neverComputed ? "NO" : "")
            .set("IS_GENERATEDCOLUMN", neverComputed ? "NO" : "");
        describe(column, row);
      }
    }
  }

  private static void describe(StructField column, Listing.Row row) {
    SqlType type = SqlType.of(column);
    TypeFamily family = type.family();
    ColumnNotes notes = new ColumnNotes(column);
    boolean nullable = column.getNullable();
    boolean exactNumber =
        family.isNumeric() && family != TypeFamily.FLOAT && family != TypeFamily.DOUBLE;
    row.set("COLUMN_NAME", column.getName())
        .set("DATA_TYPE", type.jdbcType())
        .set("TYPE_NAME", type.name())
        .set("COLUMN_SIZE", type.precision())
        .set("DECIMAL_DIGITS", exactNumber || family.maxScale() > 0 ? type.scale() : null)
        .set("NUM_PREC_RADIX", TypeListing.radix(family))
        .set(
            "NULLABLE", nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
        .set("REMARKS", notes.comment())
        .set("COLUMN_DEF", notes.defaultValue())
        .set("CHAR_OCTET_LENGTH", type.octetLength())
        .set("IS_NULLABLE", nullable ? "YES" : "NO");
  }
}
