package dev.kindling.metadata;

import dev.kindling.metadata.Pipeline.Handler;
import dev.kindling.transport.SparkException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds catalogs, and the namespaces in them. */
final class Schemas {
  private Schemas() {}

  /** Spark shows only the catalogs that a session has used, so its settings name the rest. */
  static void catalogs(Pipeline pipeline, Handler<Set<String>> onNames) throws SparkException {
    Set<String> names = new TreeSet<>();
    pipeline.command(
        "SHOW CATALOGS",
        rows -> {
          rows.forEach(row -> names.add(row.get(0)));
          onNames.accept(names);
        },
        Pipeline::fail);
    for (String key :
        pipeline
            .session()
            .getConfigWithPrefix("spark.sql.catalog.", pipeline.patience())
            .keySet()) {
      if (key.indexOf('.') < 0) {
        names.add(key);
      }
    }
  }

  /** A catalog without namespaces yields itself, as a schema with no name. */
  static void find(Pipeline pipeline, Scope scope, Handler<Schema> each) throws SparkException {
    if (scope.includesCatalog(Schema.BUILT_IN_CATALOG)) {
      findInside(pipeline, Schema.root(Schema.BUILT_IN_CATALOG), scope.schemas, each);
      if (scope.catalog != null) {
        return;
      }
    }
    // Never trust the name: Spark takes an unknown catalog for a namespace of the current one.
    catalogs(
        pipeline,
        names -> {
          for (String name : names) {
            if (scope.includesCatalog(name) && !name.equals(Schema.BUILT_IN_CATALOG)) {
              findInside(pipeline, Schema.root(name), scope.schemas, each);
            }
          }
        });
  }

  private static void findInside(
      Pipeline pipeline, Schema parent, NamePattern pattern, Handler<Schema> each)
      throws SparkException {
    int depth = parent.namespace().parts().size();
    Handler<List<TextRow>> onChildren =
        rows -> {
          List<Schema> children = new ArrayList<>();
          rows.forEach(
              row -> children.add(new Schema(parent.catalog(), Namespace.parse(row.get(0)))));
          // Some catalogs answer with the parent, or with their top level.
          children.removeIf(child -> child.namespace().parts().size() <= depth);
          if (children.isEmpty() && depth == 0 && parent.matches(pattern)) {
            each.accept(parent);
          }
          for (Schema child : children) {
            if (child.matches(pattern)) {
              each.accept(child);
            }
            if (!child.isInBuiltInCatalog()
                && pattern.mayStartWith(child.namespace().childPrefix())) {
              findInside(pipeline, child, pattern, each);
            }
          }
        };
    pipeline.command(
        "SHOW NAMESPACES IN " + parent.sql(),
        onChildren,
        refusal -> {
          if (Pipeline.isUnsupported(refusal)) {
            onChildren.accept(Collections.emptyList());
          } else {
            pipeline.warn("the schemas of " + parent.sql()).accept(refusal);
          }
        });
  }
}
