package dev.kindling.spark;

import org.slf4j.LoggerFactory;

/** Registers the dialect wherever the driver finds itself beside Spark, and works without Spark. */
public final class DialectRegistration {
  private DialectRegistration() {}

  /** Spark 3.5 looks for no dialects, and Spark 4 looks only once. Both load the driver first. */
  public static void registerIfSparkIsPresent() {
    if (DialectRegistration.class.getResource("/org/apache/spark/sql/jdbc/JdbcDialects.class")
        != null) {
      try {
        KindlingDialect.register();
      } catch (LinkageError e) {
        LoggerFactory.getLogger(DialectRegistration.class)
            .debug("The Spark on the class path cannot take a JDBC dialect", e);
      }
    }
  }
}
