package dev.kindling.tck.clients;

import static dev.kindling.tck.support.Sql.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.kindling.KindlingConnection;
import dev.kindling.tck.support.Spark;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HikariIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void failuresLeaveThePooledSessionWorking() throws SQLException {
    try (HikariDataSource pool = pool(true)) {
      String session;
      try (Connection connection = pool.getConnection();
          Statement statement = connection.createStatement()) {
        session = connection.unwrap(KindlingConnection.class).getSessionId();
        assertThatThrownBy(() -> statement.execute("SELECT nothing FROM nowhere"))
            .isInstanceOf(SQLSyntaxErrorException.class);
        assertThatThrownBy(connection::setSavepoint)
            .isInstanceOf(SQLFeatureNotSupportedException.class);
        statement.setQueryTimeout(1);
        assertThatThrownBy(
                () -> statement.execute("SELECT java_method('java.lang.Thread', 'sleep', 5000L)"))
            .isInstanceOf(SQLTimeoutException.class);
      }

      try (Connection connection = pool.getConnection()) {
        assertThat(connection.unwrap(KindlingConnection.class).getSessionId()).isEqualTo(session);
        assertThat(lines(connection, "SELECT count(*) FROM people")).containsExactly("2");
      }
    }
  }

  @Test
  void aConnectionIsResetForTheNextBorrower() throws SQLException {
    try (HikariDataSource pool = pool(false)) {
      try (Connection connection = pool.getConnection();
          PreparedStatement insert =
              connection.prepareStatement("INSERT INTO visits VALUES (?, 'pooled', NULL)")) {
        insert.setInt(1, 1);
        insert.executeUpdate();
        connection.commit();
        connection.setSchema("default");
        connection.setReadOnly(true);
      }

      try (Connection connection = pool.getConnection()) {
        assertThat(connection.getSchema()).isEqualTo(PEOPLE.schema());
        assertThat(connection.isReadOnly()).isFalse();
        assertThat(lines(connection, "SELECT note FROM visits")).containsExactly("pooled");
      }
    }
  }

  private static HikariDataSource pool(boolean autoCommit) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(Spark.main().url());
    config.setSchema(PEOPLE.schema());
    config.setAutoCommit(autoCommit);
    config.setMaximumPoolSize(1);
    return new HikariDataSource(config);
  }
}
