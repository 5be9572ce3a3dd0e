package dev.kindling.connection;

import dev.kindling.arrow.Batch;
import dev.kindling.errors.Failures;
import dev.kindling.metadata.Namespace;
import dev.kindling.metadata.Quoting;
import dev.kindling.transport.Effect;
import dev.kindling.transport.Execution;
import dev.kindling.transport.Plans;
import dev.kindling.transport.SparkException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's current catalog and schema. Any statement can change them, so none is kept. */
final class CurrentNamespace {
  private final SparkConnection connection;

  CurrentNamespace(SparkConnection connection) {
    this.connection = connection;
  }

  String catalog() throws SQLException {
    return ask("SELECT current_catalog()");
  }

  String schema() throws SQLException {
    return Namespace.parse(ask("SELECT current_schema()")).schemaName();
  }

  /** Null keeps the current catalog, or takes a new catalog's default schema. */
  void use(@Nullable String catalog, @Nullable String schema) throws SQLException {
    if (catalog != null) {
      ask("SET CATALOG " + Quoting.literal(catalog));
    }
    if (schema != null) {
      // On its own, a schema that is named like a catalog would select that catalog.
      List<String> parts = new ArrayList<>();
      parts.add(catalog != null ? catalog : catalog());
      parts.addAll(Namespace.parse(schema).parts());
      ask("USE " + Quoting.reference(parts));
    }
  }

  /** Runs a statement, and returns its one value, if it has one. */
  private String ask(String sql) throws SQLException {
    String value = "";
    try (Execution execution =
        connection.session().execute(Plans.sql(sql), Effect.READ, connection.patience())) {
      for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
        if (batch.rowCount() > 0) {
          value = String.valueOf(batch.column(0).value(0));
        }
      }
      return value;
    } catch (SparkException e) {
      throw Failures.translate(e);
    }
  }
}
