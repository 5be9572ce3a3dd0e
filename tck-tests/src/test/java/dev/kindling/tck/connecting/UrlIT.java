package dev.kindling.tck.connecting;

import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.text;
import static dev.kindling.tck.support.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.KindlingConnection;
import dev.kindling.KindlingDataSource;
import dev.kindling.KindlingDriver;
import dev.kindling.tck.support.Spark;
import dev.kindling.tck.support.Tap;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlIT {
  private static final String SECRET = "hunter2hunter2";

  private final Spark spark = Spark.main();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:sc://127.0.0.1:PORT/;user_id=ann;spark.k=a%3Bb+c",
        "jdbc:sc://localhost:PORT;user=ann;spark.k=a%3bb+c;",
        "jdbc:sc://127.0.0.1:PORT/default?UID=ann&spark.k=a%3Bb+c",
        "  JDBC:SC://LOCALHOST:PORT/spark_catalog/default/ ; UserId = ann ;; spark.k = a%3Bb+c\r\n",
        "\uFEFFjdbc:sc://127.0.0.1:PORT/;USER_ID=ann;password=;Use_SSL=False;spark.k=a%3Bb+c\u00A0",
      })
  void readsTheUrlAsPeopleTypeIt(String url) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(url.replace("PORT", "" + spark.port()))) {
      assertThat(connection.getMetaData().getUserName()).isEqualTo("ann");
      assertThat(connection.unwrap(KindlingConnection.class).getConfig("spark.k"))
          .containsEntry("spark.k", "a;b+c");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:sc:localhost                                | must start with jdbc:sc://
          jdbc:sc://                                       | no host
          jdbc:sc://local host                             | malformed host 'local host'
          jdbc:sc://[::1                                   | host
          jdbc:sc://localhost:15oo2                        | port '15oo2'
          jdbc:sc://localhost:70000                        | port '70000'
          jdbc:sc://localhost/a/b/c                        | more than a catalog and a schema
          jdbc:sc://ann:SECRET@localhost                   | '@'
          jdbc:sc://localhost:1/token=SECRET               | without a ';'
          jdbc:sc://localhost:1&token=SECRET               | without a ';'
          jdbc:sc://localhost:1/;use_ssl                   | 'use_ssl' that is not key=value
          jdbc:sc://localhost:1/;token=x;SECRET            | number 2 that is not key=value
          jdbc:sc://localhost:1/;token:SECRET              | 'token' that is not key=value
          jdbc:sc://localhost:1/;token SECRET==            | 'token'
          jdbc:sc://localhost:1/;user=ann&token=SECRET     | between 'user' and 'token'
          jdbc:sc://localhost:1/;token=SECRET%zz           | stray '%' in the value of 'token'
          jdbc:sc://localhost:1/;token=SECRET%0Ax          | token must be one line
          jdbc:sc://localhost:1/;x-key=SECRET%0D%0Ahost:x  | header x-key must be one line
          jdbc:sc://localhost:1/;header.grpc-timeout=1S    | 'grpc-timeout'
          jdbc:sc://localhost:1/;user=ann&header.k=SECRET  | between 'user' and 'header.k'
          jdbc:sc://localhost:1/;user=ann&x-key=SECRET     | in place of the '&' behind 'user'
          jdbc:sc://localhost:1/;spark.a=x&use_ssl=true    | between 'spark.a' and 'use_ssl'
          jdbc:sc://localhost:1/;oauth_token_url=ftp://a:SECRET@h | oauth_token_url must be
          jdbc:sc://localhost:1/;spark.a=***               | the mask
          jdbc:sc://localhost:1/;database=sales            | go in the path
          jdbc:sc://localhost:1/;retry_timeout=0           | above zero
          jdbc:sc://localhost:1/;use_ssl=ture              | use_ssl must be true or false, not 'ture'
          jdbc:sc://localhost:1/;use_sll=true              | Did you mean use_ssl?
          jdbc:sc://localhost:1/;tokne=SECRET              | Did you mean token?
          jdbc:sc://localhost:1/;sslmode=require           | another driver's security setting
          jdbc:sc://localhost:1/;deadline.exec=1s          | 'deadline.exec'
          jdbc:sc://localhost:1/;deadline.execute=soon     | deadline.execute must be a time
          jdbc:sc://localhost:1/;session_id=7              | session_id must be a UUID
          jdbc:sc://localhost:1/;grpc_max_message_size=-1  | grpc_max_message_size must be
          jdbc:sc://localhost:1/;Spark.sql.x=SECRET        | case-sensitive
          jdbc:sc://localhost:1/;token_file=token.txt      | not in the URL
          jdbc:sc://localhost:1/;ssl_key_store=keys.p12    | not in the URL
          jdbc:sc://localhost:1/;token=SECRET;authorization=x | one kind of credentials
          """)
  void namesThePartThatIsWrongAndShowsNoSecret(String url, String expected) {
    Throwable e =
        assertFails("08001", () -> DriverManager.getConnection(url.replace("SECRET", SECRET)))
            .actual();
    assertThat(e).hasMessageContaining(expected);
    assertThat(printed(e)).doesNotContain(SECRET);
  }

  @Test
  void aRefusedSparkSettingIsNamedWithoutItsValue() {
    Throwable e =
        assertFails("08001", () -> spark.connect("spark.sql.shuffle.partitions=" + SECRET))
            .actual();
    assertThat(e).hasMessageContaining("spark.sql.shuffle.partitions");
    assertThat(printed(e)).doesNotContain(SECRET);
  }

  private static String printed(Throwable e) {
    StringWriter text = new StringWriter();
    e.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @Test
  void theUrlWinsOverPropertiesAndAToolsOwnKeysAreIgnored() throws Exception {
    Properties properties = new Properties();
    properties.setProperty("user", "bob");
    properties.setProperty("password", SECRET + "\n");
    properties.setProperty("header.X-Team", "ads");
    properties.setProperty("sslmode", "a tool's own");
    properties.put("deadlines", false);
    try (Tap tap = new Tap(spark);
        Connection connection =
            DriverManager.getConnection(
                tap.url("user_id=ann;x-cluster=7;user_agent=etl"), properties)) {
      run(connection, "SELECT 1");
      Tap.Seen call = tap.calls("ExecutePlan").get(0);
      assertThat(call.header("authorization")).isEqualTo("Bearer " + SECRET);
      assertThat(call.header("x-team")).isEqualTo("ads");
      assertThat(call.header("x-cluster")).isEqualTo("7");
      assertThat(call.header("sslmode")).isNull();
      assertThat(call.timeout()).isNull();
      assertThat(tap.lastExecution().getUserContext().getUserId()).isEqualTo("ann");
      assertThat(tap.lastExecution().getClientType()).startsWith("etl kindling/");
    }
  }

  @Test
  void secretsAreMaskedWhereverTheUrlIsShown() throws SQLException {
    KindlingDataSource source = new KindlingDataSource();
    source.setUrl(
        spark.url("user=ann;PWD=%s;x-key=%s;spark.key=%s".formatted(SECRET, SECRET, SECRET)));
    String masked = spark.url("user=ann;PWD=***;x-key=***;spark.key=***");
    try (Connection connection = source.getConnection()) {
      assertThat(connection.getMetaData().getURL()).isEqualTo(masked);
      assertThat(connection.toString()).contains(masked);
      assertThat(source.getUrl()).isEqualTo(masked);
    }
  }

  @Test
  void thePathSelectsCatalogAndSchema() throws SQLException {
    String schema = "s" + UUID.randomUUID().toString().replace("-", "");
    try (Connection connection = spark.connect()) {
      run(connection, "CREATE SCHEMA " + schema);
    }
    String base = "jdbc:sc://localhost:" + spark.port();
    try (Connection connection = DriverManager.getConnection(base + "/spark_catalog/" + schema)) {
      assertThat(connection.getCatalog()).isEqualTo("spark_catalog");
      assertThat(connection.getSchema()).isEqualTo(schema);
      connection.setSchema("default");
      assertThat(text(connection, "SELECT current_schema()")).isEqualTo("default");
    }
    assertFails("42704", () -> DriverManager.getConnection(base + "/no_such_schema"))
        .hasMessageContaining("no_such_schema");
  }

  @Test
  void theDataSourceRefusesAnUnknownProperty() {
    assertFails("08001", () -> new KindlingDataSource().setProperty("time_zon", "UTC"))
        .hasMessageContaining("Did you mean time_zone?");
  }

  @Test
  void theDataSourceTakesValuesThatAreNotStrings() throws SQLException {
    Properties properties = new Properties();
    properties.put("use_ssl", true);
    KindlingDataSource source = new KindlingDataSource();
    source.setUrl(spark.url());
    source.setProperties(properties);
    assertFails("08001", source::getConnection).hasMessageContaining("TLS");
  }

  @Test
  void describesItsPropertiesForAnyUrlWithoutConnecting() throws SQLException {
    KindlingDriver driver = new KindlingDriver();
    for (String url : Arrays.asList(null, "jdbc:sc://{host}", "jdbc:sc://h/;token=" + SECRET)) {
      assertThat(driver.getPropertyInfo(url, null))
          .anySatisfy(
              info -> assertThat(info.name + "=" + info.value).isEqualTo("login_timeout=30s"))
          .noneSatisfy(info -> assertThat(info.value).isEqualTo(SECRET));
    }
  }

  @Test
  void theDocsListEveryPropertyAsItIsDeclared() throws Exception {
    StringBuilder table = new StringBuilder();
    for (DriverPropertyInfo info : new KindlingDriver().getPropertyInfo(null, null)) {
      String value = info.value == null ? "" : "`" + info.value + "`";
      table.append("| `%s` | %s | %s |\n".formatted(info.name, value, info.description));
    }
    assertThat(Files.readString(Path.of("../docs/connecting.md")))
        .contains("|---|---|---|\n" + table + "\n");
  }
}
