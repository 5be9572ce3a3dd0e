package dev.kindling.parameters;

import dev.kindling.errors.SqlExceptions;
import dev.kindling.proto.Relation;
import dev.kindling.proto.SQL;
import dev.kindling.sql.SqlText;
import dev.kindling.transport.Plans;
import java.sql.SQLException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The values of one execution, ready to join a statement or any part of it. */
public final class Binding {
  static final Binding NONE = new Binding(new Object[0], false, true, false);

  private final @Nullable Object[] values;
  private final boolean printedByServer;
  private final boolean quotesSurvive;
  private final boolean inPlan;

  Binding(
      @Nullable Object[] values, boolean printedByServer, boolean quotesSurvive, boolean inPlan) {
    this.values = values;
    this.printedByServer = printedByServer;
    this.quotesSurvive = quotesSurvive;
    this.inPlan = inPlan;
  }

  public Relation relation(SqlText text) throws SQLException {
    SQL sql = sql(text);
    return inPlan
        ? Plans.withView(sql, Plans.uniqueName(), Plans.relation("SELECT 1"))
        : Plans.relation(sql);
  }

  public SQL sql(SqlText text) throws SQLException {
    SQL.Builder sql = SQL.newBuilder();
    Literals literals = new Literals(sql, printedByServer, quotesSurvive);
    IntFunction<String> markers = parameter -> literals.add(values[parameter]);
    return sql.setQuery(SqlExceptions.quoting(() -> text.fill(markers))).build();
  }
}
