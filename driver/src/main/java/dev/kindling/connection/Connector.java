package dev.kindling.connection;

import static dev.kindling.config.Property.COMPRESSION;
import static dev.kindling.config.Property.DEADLINES;
import static dev.kindling.config.Property.DOUBLE_QUOTED_IDENTIFIERS;
import static dev.kindling.config.Property.GRPC_KEEPALIVE_ENABLED;
import static dev.kindling.config.Property.GRPC_KEEPALIVE_TIME;
import static dev.kindling.config.Property.GRPC_KEEPALIVE_TIMEOUT;
import static dev.kindling.config.Property.GRPC_KEEPALIVE_WITHOUT_CALLS;
import static dev.kindling.config.Property.GRPC_MAX_MESSAGE_SIZE;
import static dev.kindling.config.Property.IDLE_RESULT_TIMEOUT;
import static dev.kindling.config.Property.LARGE_RESULTS;
import static dev.kindling.config.Property.LOGIN_TIMEOUT;
import static dev.kindling.config.Property.REATTACH_TIMEOUT;
import static dev.kindling.config.Property.RETRY_TIMEOUT;
import static dev.kindling.config.Property.SESSION_ID;
import static dev.kindling.config.Property.SSL_SERVER_NAME;
import static dev.kindling.config.Property.TIME_ZONE;
import static dev.kindling.config.Property.USER_AGENT;
import static dev.kindling.config.Property.USER_ID;
import static dev.kindling.config.Property.USE_SSL;

import dev.kindling.ExecuteHook;
import dev.kindling.KindlingConnection;
import dev.kindling.TokenProvider;
import dev.kindling.arrow.Batch;
import dev.kindling.auth.Tls;
import dev.kindling.auth.Tokens;
import dev.kindling.config.Property;
import dev.kindling.config.Settings;
import dev.kindling.errors.Failures;
import dev.kindling.errors.SqlExceptions;
import dev.kindling.errors.SqlState;
import dev.kindling.support.DriverVersion;
import dev.kindling.transport.Hosts;
import dev.kindling.transport.Rpc;
import dev.kindling.transport.Secrets;
import dev.kindling.transport.Session;
import dev.kindling.transport.SessionOptions;
import dev.kindling.transport.SparkException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens one connection from its settings. */
public final class Connector {
  private static final String ZONE_KEY = "spark.sql.session.timeZone";

  private final Settings settings;
  private final int loginTimeoutSeconds;
  private final List<ExecuteHook.Factory> hookFactories;
  private final @Nullable TokenProvider tokenProvider;

  public Connector(Settings settings) {
    this(settings, 0, Collections.emptyList(), null);
  }

  public Connector(
      Settings settings,
      int loginTimeoutSeconds,
      List<ExecuteHook.Factory> hookFactories,
      @Nullable TokenProvider tokenProvider) {
    this.settings = settings;
    this.loginTimeoutSeconds = loginTimeoutSeconds;
    this.hookFactories = hookFactories;
    this.tokenProvider = tokenProvider;
  }

  public KindlingConnection connect() throws SQLException {
    List<ExecuteHook.Factory> factories = Hooks.load(settings.find(Property.HOOKS));
    factories.addAll(hookFactories);
    SessionOptions options = sessionOptions();
    SparkConnection connection = new SparkConnection(open(options), settings, options.userId);
    boolean ready = false;
    try {
      checkServerCan(connection);
      Hooks.install(factories, connection);
      connection.use(settings.url().catalog(), settings.url().schema());
      ready = true;
      return connection;
    } finally {
      if (!ready) {
        connection.close();
      }
    }
  }

  private Session open(SessionOptions options) throws SQLException {
    Map<String, String> config = sessionConfig();
    try {
      return Session.open(options, config);
    } catch (SparkException e) {
      if (e.kind() != SparkException.Kind.SERVER) {
        throw Failures.translateAtLogin(e, options.address());
      }
      if (e.getMessage().contains(ZONE_KEY) && !settings.sparkConfig().containsKey(ZONE_KEY)) {
        throw Settings.invalid(
            "The server does not know the time zone "
                + config.get(ZONE_KEY)
                + ". Set time_zone to one that it knows, such as UTC, or to server");
      }
      // Spark quotes the value that it refuses, here and in the cause; it may be a secret.
      String message = new Secrets(settings.sparkConfig().values()).hideIn(e.getMessage());
      throw Settings.invalid("The server refused to set up the session: " + message);
    }
  }

  private void checkServerCan(SparkConnection connection) throws SQLException {
    if (settings.get(LARGE_RESULTS) && !connection.session().version().atLeast(4, 0)) {
      throw SqlExceptions.unsupported("large_results on a Spark older than 4.0");
    }
    if (asksForZstd() && !(Batch.canReadZstd() && connection.session().version().atLeast(4, 1))) {
      connection.warn(
          SqlState.OPTION_CHANGED.warning(
              "Results come uncompressed: zstd needs Spark 4.1, and on Java 24 or later the flag --sun-misc-unsafe-memory-access=allow"));
    }
  }

  private boolean asksForZstd() {
    return settings.get(COMPRESSION).equals("zstd");
  }

  private Map<String, String> sessionConfig() throws SQLException {
    Map<String, String> config = new LinkedHashMap<>();
    String zone = settings.find(TIME_ZONE);
    if (zone != null && settings.sparkConfig().containsKey(ZONE_KEY)) {
      throw Settings.invalid("Give either time_zone or " + ZONE_KEY);
    }
    if (zone == null && !settings.isSet(SESSION_ID)) {
      config.put(ZONE_KEY, ZoneId.systemDefault().getId());
    } else if (zone != null && !zone.equalsIgnoreCase("server")) {
      config.put(ZONE_KEY, zone);
    }
    if (settings.get(DOUBLE_QUOTED_IDENTIFIERS)) {
      config.put("spark.sql.ansi.enabled", "true");
      config.put("spark.sql.ansi.doubleQuotedIdentifiers", "true");
    }
    if (settings.isSet(COMPRESSION)) {
      config.put(
          "spark.sql.execution.arrow.compression.codec",
          asksForZstd() && Batch.canReadZstd() ? "zstd" : "none");
    }
    config.putAll(settings.sparkConfig());
    return config;
  }

  private SessionOptions sessionOptions() throws SQLException {
    SessionOptions options = new SessionOptions(settings.url().host(), settings.url().port());
    options.userId = userId();
    String agent = settings.find(USER_AGENT);
    options.clientType = (agent == null ? "" : agent + " ") + "kindling/" + DriverVersion.TEXT;
    options.sessionId = settings.find(SESSION_ID);
    options.maxMessageBytes = settings.get(GRPC_MAX_MESSAGE_SIZE);
    settings.headers().forEach(options::header);
    options.secrets = new Secrets(settings.credentials());
    secure(options);
    limitTime(options);
    return options;
  }

  private String userId() {
    if (settings.isSet(USER_ID)) {
      return settings.get(USER_ID);
    }
    String sparkUser = System.getenv("SPARK_USER");
    return sparkUser != null ? sparkUser : System.getProperty("user.name", "");
  }

  private void secure(SessionOptions options) throws SQLException {
    Tls tls = new Tls(settings);
    if (tls.isImplied() && settings.isSet(USE_SSL) && !settings.get(USE_SSL)) {
      throw Settings.invalid("use_ssl=false contradicts the ssl_ properties that are set");
    }
    options.tokens = Tokens.source(settings, tokenProvider);
    boolean sendsToken = options.tokens != null || settings.headers().containsKey("authorization");
    if (settings.get(USE_SSL)
        || tls.isImplied()
        || (sendsToken && !Hosts.isLoopback(settings.url().host()))) {
      options.tls = tls.forServer();
      options.serverName = settings.find(SSL_SERVER_NAME);
    }
  }

  private void limitTime(SessionOptions options) {
    int seconds = loginTimeoutSeconds > 0 ? loginTimeoutSeconds : DriverManager.getLoginTimeout();
    options.loginTimeout =
        seconds > 0 && !settings.isSet(LOGIN_TIMEOUT)
            ? Duration.ofSeconds(seconds)
            : settings.get(LOGIN_TIMEOUT);
    options.retryTimeout = settings.get(RETRY_TIMEOUT);
    options.reattachTimeout = settings.get(REATTACH_TIMEOUT);
    options.idleResultTimeout = settings.get(IDLE_RESULT_TIMEOUT);
    for (Rpc rpc : Rpc.values()) {
      if (settings.get(DEADLINES) || settings.isSet(Property.deadline(rpc))) {
        options.deadline(rpc, settings.get(Property.deadline(rpc)));
      }
    }
    if (settings.get(GRPC_KEEPALIVE_ENABLED)) {
      options.keepAliveTime = settings.get(GRPC_KEEPALIVE_TIME);
      options.keepAliveTimeout = settings.get(GRPC_KEEPALIVE_TIMEOUT);
      options.keepAliveWithoutCalls = settings.get(GRPC_KEEPALIVE_WITHOUT_CALLS);
    }
  }
}
