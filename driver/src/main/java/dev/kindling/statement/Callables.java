package dev.kindling.statement;

import static dev.kindling.errors.SqlExceptions.unsupported;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.Wrapper;

/**
 * Spark's procedures take values and return rows, which a prepared statement can do. The hundred
 * methods that {@code CallableStatement} adds are for OUT and named parameters, and are refused.
 */
public final class Callables {
  private Callables() {}

  public static CallableStatement of(PreparedStatement statement) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == CallableStatement.class) {
            throw unsupported("OUT or named parameters, which " + method.getName() + " is for");
          }
          if (method.getName().equals("equals")) {
            return proxy == arguments[0];
          }
          if (method.getDeclaringClass() == Wrapper.class
              && arguments[0] != null
              && ((Class<?>) arguments[0]).isInstance(proxy)) {
            return method.getName().equals("unwrap") ? proxy : true;
          }
          try {
            return method.invoke(statement, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (CallableStatement)
        Proxy.newProxyInstance(
            Callables.class.getClassLoader(), new Class<?>[] {CallableStatement.class}, handler);
  }
}
