package dev.kindling.benchmarks;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Makes the tables that jobs use. Making one twice does no harm. */
record Tables(BareClient spark, Path warehouse, Jobs jobs) {
  static final String LINEITEM = "lineitem";
  static final String MANY = "many";

  private static final double TPCH_SCALE_FACTOR = 0.1;
  private static final String LINEITEM_COLUMNS =
      """
      l_orderkey BIGINT, l_partkey BIGINT, l_suppkey BIGINT, l_linenumber INT,
      l_quantity DECIMAL(12,2), l_extendedprice DECIMAL(12,2), l_discount DECIMAL(12,2),
      l_tax DECIMAL(12,2), l_returnflag STRING, l_linestatus STRING, l_shipdate DATE,
      l_commitdate DATE, l_receiptdate DATE, l_shipinstruct STRING, l_shipmode STRING,
      l_comment STRING
      """;

  void createLineitem() throws IOException {
    Path text = Files.createDirectories(warehouse).resolve("lineitem.tbl");
    if (Files.exists(text)) {
      return;
    }
    try (Writer out = Files.newBufferedWriter(text)) {
      for (LineItem item : new LineItemGenerator(TPCH_SCALE_FACTOR * jobs.scale(), 1, 1)) {
        out.append(item.toLine()).append('\n');
      }
    }
    spark.sql(
        "CREATE TEMPORARY VIEW generated (%s) USING csv OPTIONS (path '%s', sep '|')"
            .formatted(LINEITEM_COLUMNS, text.toUri()));
    spark.sql("CREATE TABLE " + LINEITEM + " USING parquet AS SELECT * FROM generated");
  }

  void createManyTables() {
    String columns = IntStream.range(0, 20).mapToObj(i -> "c" + i + " INT").collect(joining(", "));
    spark.sql("CREATE SCHEMA IF NOT EXISTS " + MANY);
    for (int i = 0; i < jobs.scaled(200); i++) {
      createEmpty(MANY + ".t" + i, columns);
    }
  }

  void createEmpty(String table, String columns) {
    spark.sql("CREATE TABLE IF NOT EXISTS %s (%s) USING parquet".formatted(table, columns));
  }
}
