package dev.kindling.shell;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.SqlLine;
import sqlline.SqlLineOpts;

/**
 * Runs sqlline on a server. sqlline knows it by an alias, which keeps a token in the real URL off
 * the screen and lets each connection have a progress bar.
 */
final class Shell implements Driver {
  private static final String ALIAS = "jdbc:kindling";

  private final String url;

  private Shell(String url) {
    this.url = url;
  }

  /** Reads commands until the user quits. */
  static void run(String url) throws IOException, SQLException {
    DriverManager.registerDriver(new Shell(url));
    SqlLine sqlLine = new QuietSqlLine();
    SqlLineOpts options = sqlLine.getOpts();
    options.set(BuiltInProperty.ISOLATION, "TRANSACTION_NONE");
    options.set(BuiltInProperty.NULL_VALUE, "NULL");
    options.set(BuiltInProperty.PROMPT, "spark> ");
    options.set(BuiltInProperty.CONNECT_INTERACTION_MODE, "notAskCredentials");
    System.err.println("End a statement with ';'. Try SHOW TABLES; or !help. !quit leaves.");
    sqlLine.begin(new String[] {"-u", ALIAS}, null, true);
  }

  @Override
  public @Nullable Connection connect(String alias, Properties info) throws SQLException {
    return acceptsURL(alias) ? KindlingSql.connect(url) : null;
  }

  @Override
  public boolean acceptsURL(String alias) {
    return ALIAS.equals(alias);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String alias, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("dev.kindling");
  }

  /** Outside its prompt, sqlline would print each error's stack trace. */
  private static final class QuietSqlLine extends SqlLine {
    private static final String OUT_OF_SEQUENCE = "HY010";

    @Override
    public void handleException(Throwable e) {
      if (e instanceof SQLException failure && OUT_OF_SEQUENCE.equals(failure.getSQLState())) {
        // Ctrl-C at the prompt makes sqlline cancel the last statement, which it has closed.
        return;
      }
      if (e instanceof SQLException) {
        error((e instanceof SQLWarning ? "Warning: " : "Error: ") + e.getMessage());
      } else {
        super.handleException(e);
      }
    }
  }
}
