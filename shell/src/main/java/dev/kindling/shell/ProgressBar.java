package dev.kindling.shell;

import dev.kindling.KindlingStatement;
import dev.kindling.QueryProgress;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Draws a bar while a JDBC call waits for Spark, and erases it before the call returns. It stands
 * between the caller and the driver because sqlline makes its own statements.
 */
final class ProgressBar implements InvocationHandler {
  private static final int CELLS = 24;
  private static final List<Class<?>> WATCHED = List.of(Statement.class, ResultSet.class);

  private final Object target;

  private ProgressBar(Object target) {
    this.target = target;
  }

  static Connection on(Connection connection) {
    return StatusLine.TERMINAL ? (Connection) watch(Connection.class, connection) : connection;
  }

  private static Object watch(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        ProgressBar.class.getClassLoader(), new Class<?>[] {type}, new ProgressBar(target));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    try {
      Object result = method.invoke(target, args);
      if (result instanceof KindlingStatement statement) {
        statement.setProgressListener(ProgressBar::draw);
      }
      boolean watched = result != null && WATCHED.contains(method.getReturnType());
      return watched ? watch(method.getReturnType(), result) : result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } finally {
      StatusLine.clear();
    }
  }

  private static void draw(QueryProgress progress) {
    if (progress.tasks() == 0) {
      return;
    }
    int done = (int) Math.min(CELLS, CELLS * progress.completedTasks() / progress.tasks());
    StatusLine.show(
        "[%s%s] %d/%d tasks, %d/%d stages, %,d MB read"
            .formatted(
                "#".repeat(done),
                "-".repeat(CELLS - done),
                progress.completedTasks(),
                progress.tasks(),
                progress.completedStages(),
                progress.stages(),
                progress.bytesRead() / 1_000_000));
  }
}
