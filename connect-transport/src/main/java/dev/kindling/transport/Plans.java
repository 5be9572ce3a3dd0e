package dev.kindling.transport;

import dev.kindling.proto.Limit;
import dev.kindling.proto.Plan;
import dev.kindling.proto.Relation;
import dev.kindling.proto.SQL;

/** The plans that many callers send. */
public final class Plans {
  private Plans() {}

  public static Plan sql(String text) {
    return root(Relation.newBuilder().setSql(SQL.newBuilder().setQuery(text)).build());
  }

  /** Only for a command, whose rows then come in {@link Execution#commandResult}, with no job. */
  @SuppressWarnings("deprecation") // The one field that Spark 3.5 reads.
  public static Plan sqlCommand(String text) {
    Plan.Builder plan = Plan.newBuilder();
    plan.getCommandBuilder().getSqlCommandBuilder().setSql(text);
    return plan.build();
  }

  public static Plan root(Relation relation) {
    return Plan.newBuilder().setRoot(relation).build();
  }

  /**
   * Only for a plain query: a command under a limit still runs in full, and a script not at all.
   */
  public static Relation limit(Relation query, int rows) {
    return Relation.newBuilder()
        .setLimit(Limit.newBuilder().setInput(query).setLimit(rows))
        .build();
  }
}
