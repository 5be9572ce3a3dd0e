package dev.kindling.metadata;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A namespace in its catalog. Temporary objects and built-in functions have no catalog. */
final class Schema {
  static final String BUILT_IN_CATALOG = "spark_catalog";

  private final @Nullable String catalog;
  private final Namespace namespace;
  private final String name;

  Schema(@Nullable String catalog, Namespace namespace) {
    this.catalog = catalog;
    this.namespace = namespace;
    this.name = namespace.schemaName();
  }

  static Schema root(@Nullable String catalog) {
    return new Schema(catalog, Namespace.parse(""));
  }

  static Schema builtIn(String name) {
    return new Schema(BUILT_IN_CATALOG, new Namespace(Collections.singletonList(name)));
  }

  @Nullable String catalog() {
    return catalog;
  }

  Namespace namespace() {
    return namespace;
  }

  /** Null for what lies directly in a catalog, or in none. */
  @Nullable String name() {
    return name.isEmpty() ? null : name;
  }

  boolean matches(NamePattern pattern) {
    return pattern.matches(name);
  }

  boolean isInBuiltInCatalog() {
    return BUILT_IN_CATALOG.equals(catalog);
  }

  List<String> parts() {
    List<String> parts = new ArrayList<>(namespace.parts());
    if (catalog != null) {
      parts.add(0, catalog);
    }
    return parts;
  }

  String sql() {
    return Quoting.reference(parts());
  }

  /** Names an object of this schema, in the three columns that start with {@code prefix}. */
  Listing.Row identify(Listing.Row row, String prefix, String object) {
    return row.set(prefix + "_CAT", catalog)
        .set(prefix + "_SCHEM", name())
        .set(prefix + "_NAME", object);
  }
}
