package dev.kindling.tck.conformance;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;

/** Arguments for any method: one sound set, and several that are wrong each in its own way. */
enum Arguments {
  SOUND(1, "n"),
  NULLS(0, null),
  /** Gets past the check of an index. */
  ONE_AND_NULLS(1, null),
  NEGATIVE(-7, ""),
  HUGE(Integer.MAX_VALUE, "'`{${");

  private final int number;
  private final String text;

  Arguments(int number, String text) {
    this.number = number;
    this.text = text;
  }

  Object[] of(Method method) {
    return Arrays.stream(method.getParameterTypes()).map(this::of).toArray();
  }

  private Object of(Class<?> type) {
    if (type.isPrimitive()) {
      return switch (type.getName()) {
        case "boolean" -> number > 0;
        case "byte" -> (byte) number;
        case "short" -> (short) number;
        case "long" -> this == HUGE ? Long.MAX_VALUE : (long) number;
        default -> number;
      };
    }
    if (text == null) {
      return null;
    }
    if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 1);
    }
    InputStream bytes = new ByteArrayInputStream(new byte[] {1});
    Reader characters = new StringReader(text);
    List<Object> candidates =
        List.of(
            this == SOUND ? text : Thread.State.NEW,
            text,
            this == SOUND ? String.class : Thread.class,
            BigDecimal.valueOf(1, -number),
            new Date(number),
            new Time(number),
            new Timestamp(number),
            Calendar.getInstance(),
            new HashMap<>(),
            new Properties(),
            bytes,
            characters);
    return candidates.stream().filter(type::isInstance).findFirst().orElse(null);
  }
}
