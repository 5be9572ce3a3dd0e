package dev.kindling.metadata;

import dev.kindling.transport.SparkException;
import java.sql.DatabaseMetaData;
import java.util.List;

/** Lists functions and procedures. Spark tells their names, but not their parameters. */
public final class RoutineListings {
  private final Calls calls;

  public RoutineListings(Calls calls) {
    this.calls = calls;
  }

  /** Built-in and temporary functions have neither catalog nor schema. */
  public Listing functions(Scope scope) throws SparkException {
    return calls.fill(
        Layout.FUNCTIONS,
        listing -> {
          Schemas.find(
              calls, scope, schema -> showFunctions(listing, scope, "USER", schema, schema));
          if (scope.includesCatalog("") && scope.schemas.matches("")) {
            showFunctions(listing, scope, "ALL", Schema.builtIn("default"), Schema.root(null));
          }
        });
  }

  /** Every answer holds the functions that have no schema, and qualifies those that do. */
  private void showFunctions(Listing listing, Scope scope, String kind, Schema asked, Schema owner)
      throws SparkException {
    calls.command(
        "SHOW " + kind + " FUNCTIONS IN " + asked.sql(),
        rows -> {
          for (TextRow row : rows) {
            List<String> parts = Namespace.parse(row.get(0)).parts();
            String name = parts.get(parts.size() - 1);
            boolean operator = name.codePoints().noneMatch(Character::isLetterOrDigit);
            if ((parts.size() > 1) == (owner.catalog() != null)
                && !operator
                && scope.names.matches(name)) {
              add(listing, "FUNCTION", owner, name, DatabaseMetaData.functionResultUnknown);
            }
          }
        },
        calls.warnIfSupported("the functions of " + asked.sql()));
  }

  /** Spark 4.0 can call procedures, but only 4.1 can show them. */
  public Listing procedures(Scope scope) throws SparkException {
    return calls.fill(
        Layout.PROCEDURES,
        listing -> {
          if (calls.session().version().atLeast(4, 1)) {
            Schemas.find(calls, scope, schema -> showProcedures(listing, scope, schema));
          }
        });
  }

  private void showProcedures(Listing listing, Scope scope, Schema schema) throws SparkException {
    calls.command(
        "SHOW PROCEDURES IN " + schema.sql(),
        rows -> {
          for (TextRow row : rows) {
            if (scope.names.matches(row.get(3))) {
              add(
                  listing,
                  "PROCEDURE",
                  schema,
                  row.get(3),
                  DatabaseMetaData.procedureResultUnknown);
            }
          }
        },
        calls.warnIfSupported("the procedures of " + schema.sql()));
  }

  private static void add(Listing listing, String prefix, Schema schema, String name, int type) {
    schema
        .identify(listing.addRow(), prefix, name)
        .set(prefix + "_TYPE", (short) type)
        .set("SPECIFIC_NAME", name);
  }
}
