package dev.kindling;

import dev.kindling.config.PropertyInfo;
import dev.kindling.config.Settings;
import dev.kindling.config.Url;
import dev.kindling.connection.Connector;
import dev.kindling.errors.SqlExceptions;
import dev.kindling.spark.DialectRegistration;
import dev.kindling.support.DriverVersion;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:sc://host[:port][/[catalog/]schema][;key=value...]}. */
public final class KindlingDriver implements Driver {
  private static final KindlingDriver REGISTERED = new KindlingDriver();

  static {
    try {
      DriverManager.registerDriver(REGISTERED);
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
    DialectRegistration.registerIfSparkIsPresent();
  }

  /** Takes the driver out of {@code DriverManager}, which would keep its class loader alive. */
  public static void deregister() throws SQLException {
    DriverManager.deregisterDriver(REGISTERED);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url) ? new Connector(Settings.parse(url, properties)).connect() : null;
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    return Url.accepts(SqlExceptions.required(url, "The URL"));
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    return PropertyInfo.describe(url, properties);
  }

  @Override
  public int getMajorVersion() {
    return DriverVersion.MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return DriverVersion.MINOR;
  }

  /** False, since compliance asks for transactions. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger(KindlingDriver.class.getPackage().getName());
  }
}
