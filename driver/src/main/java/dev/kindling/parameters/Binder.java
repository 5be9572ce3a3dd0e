package dev.kindling.parameters;

import dev.kindling.errors.Failures;
import dev.kindling.errors.SqlExceptions;
import dev.kindling.errors.SqlState;
import dev.kindling.proto.DataType;
import dev.kindling.sql.SqlText;
import dev.kindling.sql.StatementKind;
import dev.kindling.transport.Patience;
import dev.kindling.transport.Session;
import dev.kindling.transport.SparkException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Binds parameters in the way that one session's server understands.
 *
 * <p>From 4.1 the server substitutes parameters in its parser, and a parser extension such as
 * Delta's loses them on the way. Such a session is switched to binding them in the plan, as 4.0
 * does, which the server offers only to SQL that comes with relations.
 */
public final class Binder {
  private static final String BIND_IN_PLAN = "spark.sql.legacy.parameterSubstitution.constantsOnly";

  private final Session session;
  private final Consumer<SQLWarning> warnings;
  private volatile boolean inPlan;

  public Binder(Session session, Consumer<SQLWarning> warnings) {
    this.session = session;
    this.warnings = warnings;
  }

  public Binding bind(SqlText sql, @Nullable Object[] values, Patience patience)
      throws SparkException, SQLException {
    if (values.length == 0) {
      return Binding.NONE;
    }
    boolean printedByServer = session.version().atLeast(4, 1);
    @Nullable Object[] sent = values.clone();
    replaceTimesIfUnknown(Collections.singletonList(sent), patience);
    // Where only a literal will do, it is worth a call to learn that one is safe.
    boolean quotesSurvive =
        !printedByServer
            || (Arrays.stream(sent).anyMatch(Literals::needsEscapes)
                && sql.mayNeedLiterals()
                && !isOn("spark.sql.parser.escapedStringLiterals", patience));
    return new Binding(sent, printedByServer, quotesSurvive, inPlan);
  }

  /** Turns times of day into text, in place, unless the server has the TIME type switched on. */
  public void replaceTimesIfUnknown(List<@Nullable Object[]> rows, Patience patience)
      throws SparkException, SQLException {
    boolean asked = false;
    for (@Nullable Object[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        if (row[i] instanceof LocalTime || row[i] instanceof Nested) {
          DataType type = Values.typeOf(row[i]);
          DataType timeless = Widening.withoutTime(type);
          if (!timeless.equals(type)) {
            if (!asked && hasTimeType(patience)) {
              return;
            }
            asked = true;
            row[i] = Casts.cast(row[i], timeless);
          }
        }
      }
    }
  }

  private boolean hasTimeType(Patience patience) throws SparkException {
    return session.version().atLeast(4, 1) && isOn("spark.sql.timeType.enabled", patience);
  }

  private boolean isOn(String key, Patience patience) throws SparkException {
    String value = session.getConfig(key, patience);
    return value != null && Boolean.parseBoolean(value.trim());
  }

  /**
   * Makes a second attempt, which must bind anew, if the server lost the first one's parameters.
   */
  public <T> T attempt(SqlText sql, Patience patience, Failures.Call<T> attempt)
      throws SparkException, SQLException {
    if (sql.parameterCount() == 0 || !session.version().atLeast(4, 1)) {
      return attempt.run();
    }
    if (sql.kind() == StatementKind.OPAQUE) {
      // A script may write before it comes to a parameter, so it gets no second run.
      repair(patience);
      if (inPlan && sql.firstKeyword().equals("BEGIN")) {
        throw SqlExceptions.unsupported(
            "parameters in a script on this server, whose parser extension loses them");
      }
      return attempt.run();
    }
    boolean wasInPlan = inPlan;
    try {
      return attempt.run();
    } catch (SparkException e) {
      if (isUnbound(e) && (repair(patience) || inPlan != wasInPlan)) {
        return attempt.run();
      }
      throw e;
    }
  }

  /** Returns false if the server does get parameters. */
  private boolean repair(Patience patience) throws SparkException, SQLException {
    SqlText probe = SqlText.prepare("SELECT ?");
    try {
      patience.await(session.describe(bind(probe, new Object[] {1}, patience).relation(probe)));
      return false;
    } catch (SparkException e) {
      if (!isUnbound(e)) {
        throw e;
      }
      session.setConfig(Collections.singletonMap(BIND_IN_PLAN, "true"), patience);
      inPlan = true;
      warnings.accept(
          SqlState.WARNING.warning(
              "A parser extension loses parameters, so the session now has "
                  + BIND_IN_PLAN
                  + "=true"));
      return true;
    }
  }

  private static boolean isUnbound(SparkException failure) {
    return "UNBOUND_SQL_PARAMETER".equals(failure.errorClass());
  }
}
