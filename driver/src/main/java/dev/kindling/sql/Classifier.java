package dev.kindling.sql;

import static dev.kindling.sql.StatementKind.DATA_CHANGE;
import static dev.kindling.sql.StatementKind.DEFINITION;
import static dev.kindling.sql.StatementKind.OPAQUE;
import static dev.kindling.sql.StatementKind.QUERY;
import static dev.kindling.sql.StatementKind.REPORT;
import static dev.kindling.sql.StatementKind.SESSION;
import static dev.kindling.sql.StatementKind.SETTING;

import dev.kindling.sql.Lexer.Token;

/** Tells the kind of a statement. Read-only mode rests on it, so whatever is in doubt writes. */
final class Classifier {
  private Classifier() {}

  /** Classifies the statement that starts at the lexer's token, reading as little as it can. */
  static StatementKind classify(Lexer sql) {
    if (sql.is("WITH") && !skipCommonTables(sql)) {
      return QUERY;
    }
    if (sql.is('(')) {
      // Spark's grammar has only queries in parentheses.
      return QUERY;
    }
    String keyword = sql.keyword();
    sql.next();
    switch (keyword) {
      case "SELECT":
      case "VALUES":
      case "TABLE":
      case "MAP":
      case "REDUCE":
        return QUERY;
      case "FROM":
        return afterFrom(sql);
      case "SHOW":
      case "DESC":
      case "DESCRIBE":
      case "LIST":
        return REPORT;
      case "EXPLAIN":
        return afterExplain(sql);
      case "SET":
        return afterSet(sql);
      case "USE":
      case "RESET":
      case "DECLARE":
      case "CACHE":
      case "UNCACHE":
      case "CLEAR":
      case "ADD":
        return SESSION;
      case "REFRESH":
        return sql.isAny("MATERIALIZED", "STREAMING") ? OPAQUE : SESSION;
      case "INSERT":
      case "UPDATE":
      case "DELETE":
      case "MERGE":
      case "LOAD":
        return DATA_CHANGE;
      case "CREATE":
      case "DROP":
        return namesTemporaryObject(sql) ? SESSION : DEFINITION;
      case "ALTER":
      case "REPLACE":
      case "TRUNCATE":
      case "COMMENT":
      case "ANALYZE":
      case "MSCK":
      case "REPAIR":
        return DEFINITION;
      default:
        return OPAQUE;
    }
  }

  /**
   * Moves from WITH to the first token of the statement that the clause belongs to. Returns false
   * if that was a query in parentheses, which looks like one more part of the clause.
   */
  static boolean skipCommonTables(Lexer sql) {
    int groups = 0;
    while (sql.token() != Token.END && sql.token() != Token.VARIABLE) {
      if (!sql.is('(')) {
        // A table has its columns and its query in parentheses, and AS comes between them.
        groups = sql.is(',') ? 0 : sql.is("AS") ? 1 : groups;
        sql.next();
      } else if (groups++ == 2) {
        return false;
      } else {
        sql.skipGroup();
        if (!sql.is(',') && !sql.is('(') && !sql.isAny("AS", "MAX")) {
          break;
        }
      }
    }
    return true;
  }

  /** {@code FROM t INSERT INTO ...} writes. INSERT alone may be a name. */
  private static StatementKind afterFrom(Lexer sql) {
    while (sql.token() != Token.END) {
      if (sql.token() == Token.VARIABLE && sql.depth() == 0) {
        return OPAQUE;
      }
      if (!sql.skip("INSERT")) {
        sql.next();
      } else if (sql.isAny("INTO", "OVERWRITE", "WITH")) {
        return DATA_CHANGE;
      }
    }
    return QUERY;
  }

  /** To explain a statement is to analyze it, and analysis runs the opaque ones. */
  private static StatementKind afterExplain(Lexer sql) {
    while (sql.isAny("EXPLAIN", "EXTENDED", "FORMATTED", "CODEGEN", "COST", "LOGICAL")) {
      sql.next();
    }
    return classify(sql) == OPAQUE ? OPAQUE : REPORT;
  }

  private static StatementKind afterSet(Lexer sql) {
    boolean notConfiguration = sql.skip("VAR") || sql.skip("VARIABLE") || sql.skip("CATALOG");
    boolean keyGoesOn = sql.is('=') || sql.is('.') || sql.token() == Token.END;
    return notConfiguration && !keyGoesOn ? SESSION : SETTING;
  }

  private static boolean namesTemporaryObject(Lexer sql) {
    if (sql.skip("OR")) {
      sql.skip("REPLACE");
    }
    sql.skip("GLOBAL");
    return (sql.skip("TEMPORARY") || sql.skip("TEMP")) && !sql.is("TABLE");
  }
}
