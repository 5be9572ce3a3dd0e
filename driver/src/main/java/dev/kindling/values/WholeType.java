package dev.kindling.values;

/** Java's integer types. */
public enum WholeType {
  BYTE(byte.class, Byte.MAX_VALUE),
  SHORT(short.class, Short.MAX_VALUE),
  INT(int.class, Integer.MAX_VALUE),
  LONG(long.class, Long.MAX_VALUE);

  final Class<?> javaType;
  private final long most;

  WholeType(Class<?> javaType, long most) {
    this.javaType = javaType;
    this.most = most;
  }

  boolean holds(long value) {
    return value <= most && value >= ~most;
  }
}
