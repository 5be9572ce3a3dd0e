package dev.kindling.sql;

import dev.kindling.sql.Lexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT into one table, cut into its target and the source of its rows. A statement that is not
 * plainly of that form has no such parts, and is only ever run as it was written.
 */
public final class Insert {
  private final SqlText sql;
  private final String text;
  private final Lexer lexer;

  private String commonTables = "";
  private boolean appends;
  private String table = "";
  private String columns = "*";
  private boolean byName;
  private String head = "";
  private String source = "";
  private final List<SqlText> row = new ArrayList<>();

  private Insert(SqlText sql) {
    this.sql = sql;
    this.text = sql.text();
    this.lexer = Lexer.atFirstToken(text);
  }

  public static @Nullable Insert of(SqlText sql) {
    Insert insert = new Insert(sql);
    return sql.kind() == StatementKind.DATA_CHANGE && insert.read() ? insert : null;
  }

  /** The INSERT, if it appends one row of VALUES in such a way that many can be written at once. */
  public static @Nullable Insert ofOneRow(SqlText sql) {
    Insert insert = of(sql);
    return insert != null && insert.readRow() ? insert : null;
  }

  private boolean read() {
    if (lexer.is("WITH")) {
      Classifier.skipCommonTables(lexer);
      commonTables = text.substring(0, lexer.previousEnd());
    }
    if (!lexer.skip("INSERT") || !readTarget()) {
      return false;
    }
    head = text.substring(commonTables.length(), lexer.previousEnd());
    int start = lexer.previousEnd();
    boolean known = lexer.is('(') || lexer.isAny("VALUES", "SELECT", "WITH", "FROM", "TABLE");
    while (lexer.token() != Token.END && !lexer.is(';')) {
      lexer.next();
    }
    source = text.substring(start, lexer.previousEnd());
    while (lexer.is(';')) {
      lexer.next();
    }
    return known && lexer.token() == Token.END;
  }

  private boolean readTarget() {
    if (lexer.skip("WITH") && !(lexer.skip("SCHEMA") && lexer.skip("EVOLUTION"))) {
      return false;
    }
    appends = lexer.skip("INTO");
    if (!appends && (!lexer.skip("OVERWRITE") || lexer.isAny("LOCAL", "DIRECTORY"))) {
      return false;
    }
    lexer.skip("TABLE");
    int start = lexer.start();
    if (lexer.is("IDENTIFIER") && lexer.ahead().is('(')) {
      lexer.next();
      lexer.skipGroup();
    } else if (!skipName(lexer)) {
      return false;
    }
    table = text.substring(start, lexer.previousEnd());
    while (lexer.isAny("WITH", "PARTITION") && lexer.ahead().is('(')) {
      lexer.next();
      lexer.skipGroup();
    }
    if (lexer.skip("BY")) {
      byName = lexer.skip("NAME");
    } else if (lexer.is('(') && isColumnList(lexer.ahead())) {
      start = lexer.end();
      lexer.skipGroup();
      columns = text.substring(start, lexer.previousEnd() - 1);
    }
    if (lexer.skip("REPLACE")) {
      appends = false;
      return skipCondition();
    }
    return true;
  }

  private static boolean skipName(Lexer lexer) {
    do {
      if (!lexer.isNameInAnyQuotes()) {
        return false;
      }
      lexer.next();
    } while (lexer.skip('.'));
    return true;
  }

  /** Tells {@code (a, b)} from a query in parentheses. */
  private static boolean isColumnList(Lexer inside) {
    do {
      if (!skipName(inside)) {
        return false;
      }
    } while (inside.skip(','));
    return inside.is(')');
  }

  /** Only a SELECT or VALUES that cannot be the middle of a query marks the condition's end. */
  private boolean skipCondition() {
    while (lexer.token() != Token.END && lexer.token() != Token.VARIABLE) {
      if (lexer.isAny("SELECT", "VALUES")) {
        return true;
      }
      if (lexer.isAny("WITH", "FROM", "TABLE") || Classifier.goesOnAsQuery(lexer)) {
        return false;
      }
      lexer.skipItem();
    }
    return false;
  }

  private boolean readRow() {
    Lexer values = Lexer.atFirstToken(source);
    boolean sameTarget = appends && commonTables.isEmpty() && !sql.part(head).hasMarkers();
    if (!sameTarget || !values.skip("VALUES") || !values.is('(') || byName) {
      return false;
    }
    do {
      int start = values.end();
      values.next();
      while (values.token() != Token.END && !values.is(',') && !values.is(')')) {
        values.skipItem();
      }
      row.add(sql.part(source.substring(start, values.previousEnd())));
    } while (values.is(','));
    return values.skip(')') && values.token() == Token.END;
  }

  /** The number of rows in a source that is a VALUES list and no more, else -1. */
  public long listedRows() {
    Lexer values = Lexer.atFirstToken(source);
    if (!values.skip("VALUES")) {
      return -1;
    }
    long rows = 1;
    for (; values.token() != Token.END; values.skipItem()) {
      // An angle bracket may open a type, whose commas part no rows.
      if (Classifier.goesOnAsQuery(values) || values.is('<') || values.token() == Token.VARIABLE) {
        return -1;
      }
      rows += values.is(',') ? 1 : 0;
    }
    return rows;
  }

  /** The source as a query of its own, or null if it means something only inside the INSERT. */
  public @Nullable SqlText query() {
    Lexer query = Lexer.atFirstToken(source);
    while (query.token() != Token.END) {
      boolean asksForDefault = query.is("DEFAULT");
      query.next();
      if (asksForDefault && !query.is('.')) {
        return null;
      }
    }
    SqlText whole = sql.part(commonTables.isEmpty() ? source : commonTables + " (" + source + ")");
    return whole.kind() == StatementKind.QUERY ? whole : null;
  }

  /** The same INSERT with another source, which needs no common tables. */
  public SqlText from(String query) {
    return sql.part(head + " " + query);
  }

  /** The row's expressions, for an INSERT that {@link #ofOneRow} gave. */
  public List<SqlText> row() {
    return row;
  }

  /** A query of the columns that a row goes to, and of any static partitions' columns. */
  public String targetQuery() {
    return "SELECT " + columns + " FROM " + table;
  }

  /** The row's computed expressions as a query, with NULL in the other places. */
  public SqlText computedRow() {
    StringJoiner values = new StringJoiner(",", "VALUES (", ")");
    row.forEach(item -> values.add(item.computes() ? item.text() : "NULL"));
    return sql.part(values.toString());
  }
}
