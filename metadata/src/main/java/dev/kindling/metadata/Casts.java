package dev.kindling.metadata;

import java.sql.Types;

/** The casts between JDBC's types that every Spark makes, in ANSI mode or out of it. */
public final class Casts {
  private enum Family {
    TEXT,
    NUMBER,
    BOOLEAN,
    DATETIME,
    BINARY,
    NONE
  }

  private Casts() {}

  public static boolean exists(int fromCode, int toCode) {
    Family from = family(fromCode);
    Family to = family(toCode);
    if (from == Family.NONE || to == Family.NONE) {
      return false;
    }
    return from == to
        || from == Family.TEXT
        || to == Family.TEXT
        || (from == Family.NUMBER && to == Family.BOOLEAN)
        || (from == Family.BOOLEAN && to == Family.NUMBER);
  }

  private static Family family(int code) {
    switch (code) {
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
        return Family.TEXT;
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
      case Types.REAL:
      case Types.FLOAT:
      case Types.DOUBLE:
      case Types.DECIMAL:
      case Types.NUMERIC:
        return Family.NUMBER;
      case Types.BIT:
      case Types.BOOLEAN:
        return Family.BOOLEAN;
      case Types.DATE:
      case Types.TIMESTAMP:
        return Family.DATETIME;
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
        return Family.BINARY;
      default:
        return Family.NONE;
    }
  }
}
