package app;

import dev.kindling.ExecuteHook;
import dev.kindling.KindlingConnection;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.Expression;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs a query whose parameter its own hook binds. */
public final class App implements ExecuteHook.Factory {
  public static void main(String[] args) throws SQLException {
    try (Connection spark = DriverManager.getConnection(args[0]);
        ResultSet row = spark.createStatement().executeQuery("SELECT :answer")) {
      row.next();
      System.out.println(row.getInt(1));
    }
  }

  @Override
  public ExecuteHook create(KindlingConnection connection) {
    Expression.Literal answer = Expression.Literal.newBuilder().setInteger(42).build();
    return request -> {
      ExecutePlanRequest.Builder changed = request.toBuilder();
      changed.getPlanBuilder().getRootBuilder().getSqlBuilder().putArgs("answer", answer);
      return changed.build();
    };
  }
}
