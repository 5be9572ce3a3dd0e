package dev.kindling.connection;

import dev.kindling.ExecuteHook;
import dev.kindling.config.Settings;
import dev.kindling.errors.SqlState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds hook factories by name, and gives a connection its hooks. */
final class Hooks {
  private Hooks() {}

  static List<ExecuteHook.Factory> load(@Nullable List<String> classNames) throws SQLException {
    List<ExecuteHook.Factory> factories = new ArrayList<>();
    if (classNames != null) {
      for (String name : classNames) {
        factories.add(instantiate(name));
      }
    }
    return factories;
  }

  private static ExecuteHook.Factory instantiate(String name) throws SQLException {
    try {
      Class<?> type = find(name);
      // The name may come from a URL, so no code of the class runs before this check.
      if (!ExecuteHook.Factory.class.isAssignableFrom(type)) {
        throw Settings.invalid(
            "The class " + name + " in hooks does not implement this driver's ExecuteHook.Factory");
      }
      return type.asSubclass(ExecuteHook.Factory.class).getConstructor().newInstance();
    } catch (ClassNotFoundException e) {
      throw Settings.invalid("The class " + name + " in hooks is not on the class path");
    } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
      throw Settings.invalid(
          "The class "
              + name
              + " in hooks must be public, with a public constructor without parameters");
    } catch (ReflectiveOperationException | LinkageError e) {
      throw SqlState.HOOK_FAILED.exception(
          "The hook factory " + name + " could not be made",
          e.getCause() != null ? e.getCause() : e);
    }
  }

  private static Class<?> find(String name) throws ClassNotFoundException {
    try {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      return Class.forName(name, false, Hooks.class.getClassLoader());
    }
  }

  static void install(List<ExecuteHook.Factory> factories, SparkConnection connection)
      throws SQLException {
    for (ExecuteHook.Factory factory : factories) {
      String name = "The hook factory " + factory.getClass().getName();
      ExecuteHook hook;
      try {
        hook = factory.create(connection);
      } catch (RuntimeException | LinkageError e) {
        throw SqlState.HOOK_FAILED.exception(name + " failed: " + e, e);
      }
      if (hook == null) {
        throw SqlState.HOOK_FAILED.exception(name + " returned null");
      }
      connection.hooks().add(hook::onExecutePlan);
    }
  }
}
