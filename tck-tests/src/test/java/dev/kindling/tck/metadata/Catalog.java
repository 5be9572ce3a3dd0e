package dev.kindling.tck.metadata;

import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import java.util.stream.Stream;

/** A catalog on a server, and the format of its tables. */
record Catalog(Spark spark, String name, String format) {
  static final String BUILT_IN = "spark_catalog";

  /** Spark's own v2 test catalog, which has nested namespaces and lives as long as the session. */
  static final String IN_MEMORY = "org.apache.spark.sql.connector.catalog.InMemoryTableCatalog";

  private static final String SOURCE = "dev.kindling.tck.metadata.Catalog#";
  static final String ALL = SOURCE + "all";
  static final String EACH_BUILT_IN = SOURCE + "builtIn";
  static final String EACH_V2 = SOURCE + "v2";
  static final String SERVERS = SOURCE + "servers";

  static Stream<Catalog> all() {
    return Stream.of(builtIn(), v2(), Stream.of(new Catalog(Spark.delta(), BUILT_IN, "delta")))
        .flatMap(catalogs -> catalogs);
  }

  static Stream<Catalog> builtIn() {
    return servers().map(spark -> new Catalog(spark, BUILT_IN, "parquet"));
  }

  static Stream<Catalog> v2() {
    return servers().map(spark -> new Catalog(spark, "lake", "parquet"));
  }

  static Stream<Spark> servers() {
    return Stream.of(Spark.main(), Spark.legacy()).distinct();
  }

  /** Opens a connection whose current schema is a new one of this catalog. */
  Connection connect() throws SQLException {
    Connection connection = spark.connect("spark.sql.catalog.lake=" + IN_MEMORY);
    String schema = name + ".s" + UUID.randomUUID().toString().replace("-", "");
    Sql.run(
        connection,
        "SET spark.sql.sources.default=" + format,
        "SET spark.sql.legacy.createHiveTableByDefault=false",
        "CREATE NAMESPACE " + schema,
        "USE " + schema);
    return connection;
  }

  @Override
  public String toString() {
    return name + " on " + spark;
  }
}
