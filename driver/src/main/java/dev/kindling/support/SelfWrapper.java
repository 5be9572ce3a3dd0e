package dev.kindling.support;

import dev.kindling.errors.SqlState;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC object that wraps nothing, and so unwraps only to the interfaces it implements.
 *
 * <p>Every class of a JDBC object is public, bases too, or reflection could not call its methods.
 */
public abstract class SelfWrapper implements Wrapper {
  @Override
  public final <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    if (type == null || !type.isInstance(this)) {
      throw SqlState.INVALID_ARGUMENT.exception(getClass().getSimpleName() + " is not a " + type);
    }
    return type.cast(this);
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) {
    return type != null && type.isInstance(this);
  }
}
