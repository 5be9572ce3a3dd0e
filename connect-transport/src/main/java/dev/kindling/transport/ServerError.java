package dev.kindling.transport;

import com.google.common.base.Strings;
import com.google.rpc.ErrorInfo;
import dev.kindling.proto.FetchErrorDetailsResponse;
import dev.kindling.transport.SparkException.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An error that Spark raised, as its trailers tell it and as its details complete it. */
final class ServerError {
  /** At the start, or behind the exception's name in the report of a failed job. */
  private static final Pattern ERROR_CLASS =
      Pattern.compile("(?:^\\s*|Exception: \\s*)\\[([A-Z][A-Z0-9_.]++)\\]");

  /** The report of a failed job has the task's stack trace in its text. */
  private static final Pattern STACK_LINE =
      Pattern.compile("\\R(?:\\tat .*|\\t\\.\\.\\..*|\\ta?t?\\.\\.\\.$|Driver stacktrace:)");

  private final String message;
  private final ErrorInfo info;

  ServerError(String message, ErrorInfo info) {
    this.message = message;
    this.info = info;
  }

  /** The key to the whole error, which Spark 4 keeps for a minute. */
  @Nullable String detailsId() {
    return metadata("errorId");
  }

  /** Spark leaves the class out of the trailers on 3.5, and where its parameters are long. */
  @Nullable String errorClass() {
    String named = metadata("errorClass");
    return named != null ? named : classIn(message);
  }

  private @Nullable String metadata(String key) {
    return Strings.emptyToNull(info.getMetadataOrDefault(key, ""));
  }

  private static @Nullable String classIn(String text) {
    Matcher found = ERROR_CLASS.matcher(text);
    return found.find() ? found.group(1) : null;
  }

  SparkException toException(FetchErrorDetailsResponse details, Secrets secrets) {
    List<FetchErrorDetailsResponse.Error> chain = RemoteException.chain(details);
    String text = secrets.hideIn(chain.isEmpty() ? message : chain.get(0).getMessage());
    String errorClass = errorClass();
    String sqlState = metadata("sqlState");
    for (FetchErrorDetailsResponse.Error link : chain) {
      if (sqlState == null && link.getSparkThrowable().hasSqlState()) {
        errorClass = link.getSparkThrowable().getErrorClass();
        sqlState = link.getSparkThrowable().getSqlState();
      }
    }
    if (sqlState == null) {
      sqlState = SparkStates.of(errorClass, info.getMetadataOrDefault("classes", ""));
    }
    String trace = secrets.hideIn(info.getMetadataOrDefault("stackTrace", ""));
    Throwable cause =
        chain.isEmpty()
            ? new RemoteException(info.getReason(), trace.isEmpty() ? text : text + "\n" + trace)
            : RemoteException.of(chain, secrets);
    return new SparkException(
        kind(errorClass), word(text, errorClass), cause, errorClass, sqlState);
  }

  private String word(String text, @Nullable String errorClass) {
    String plain = STACK_LINE.matcher(text).replaceAll("").trim();
    if (plain.isEmpty()) {
      plain = info.getReason();
    }
    if (errorClass != null && !errorClass.startsWith("_") && !plain.contains(errorClass + "]")) {
      plain = "[" + errorClass + "] " + plain;
    }
    if ("INVALID_CURSOR.POSITION_NOT_AVAILABLE".equals(errorClass)) {
      return plain
          + " The link broke in a batch too large for the server to send again:"
          + " lower spark.sql.execution.arrow.maxRecordsPerBatch.";
    }
    if (exceedsMaxResultSize(plain)) {
      return plain + ". Connect with large_results=true to fetch such a result in pages.";
    }
    return plain;
  }

  /** Spark has no error class for this. */
  static boolean exceedsMaxResultSize(String message) {
    return message.contains("is bigger than spark.driver.maxResultSize");
  }

  private static Kind kind(@Nullable String errorClass) {
    String name = Strings.nullToEmpty(errorClass);
    if (name.startsWith("INVALID_HANDLE.SESSION_")) {
      return Kind.SESSION_LOST;
    }
    if (name.startsWith("INVALID_HANDLE.OPERATION_") || name.startsWith("INVALID_CURSOR.")) {
      return Kind.RESULT_LOST;
    }
    return name.equals("OPERATION_CANCELED") ? Kind.CANCELLED : Kind.SERVER;
  }
}
