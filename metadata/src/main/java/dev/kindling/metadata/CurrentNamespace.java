package dev.kindling.metadata;

import dev.kindling.transport.Plans;
import dev.kindling.transport.SparkException;
import org.jspecify.annotations.Nullable;

/** A session's current catalog and schema. Any statement can change them, so none is kept. */
public final class CurrentNamespace {
  private CurrentNamespace() {}

  public static String catalog(Calls calls) throws SparkException {
    return show(calls).get(0);
  }

  public static String schema(Calls calls) throws SparkException {
    return Namespace.parse(show(calls).get(1)).schemaName();
  }

  /** Null keeps the current catalog, or takes a new catalog's default schema. */
  public static void use(Calls calls, @Nullable String catalog, @Nullable String schema)
      throws SparkException {
    if (catalog != null) {
      calls.await(Plans.sqlCommand("SET CATALOG " + Schema.root(catalog).sql()));
    }
    if (schema != null) {
      // On its own, a schema that is named like a catalog would select that catalog.
      Schema target =
          new Schema(catalog != null ? catalog : catalog(calls), Namespace.parse(schema));
      calls.await(Plans.sqlCommand("USE " + target.sql()));
    }
  }

  private static TextRow show(Calls calls) throws SparkException {
    return calls.await(Plans.sqlCommand("SHOW CURRENT NAMESPACE")).get(0);
  }
}
