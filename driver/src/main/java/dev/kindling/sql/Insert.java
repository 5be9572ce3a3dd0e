package dev.kindling.sql;

import dev.kindling.errors.SqlState;
import dev.kindling.sql.Lexer.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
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

  private Insert(SqlText sql) {
    this.sql = sql;
    this.text = sql.text();
    this.lexer = Lexer.atFirstToken(text);
  }

  public static @Nullable Insert of(SqlText sql) {
    Insert insert = new Insert(sql);
    return sql.kind() == StatementKind.DATA_CHANGE && insert.read() ? insert : null;
  }

  /**
   * The parts of a table's name, as in {@code sales.`order lines`}.
   *
   * @throws SQLException if the text is anything else
   */
  public static List<String> nameParts(String name) throws SQLException {
    Lexer lexer = Lexer.atFirstToken(name);
    List<String> parts = readName(lexer);
    if (parts.isEmpty() || lexer.token() != Token.END) {
      throw SqlState.SYNTAX_ERROR.exception(
          name + " is not a table name. A part with spaces or punctuation needs backticks");
    }
    return parts;
  }

  private static List<String> readName(Lexer lexer) {
    List<String> parts = new ArrayList<>();
    do {
      if (!lexer.isName()) {
        parts.clear();
        break;
      }
      parts.add(lexer.name());
      lexer.next();
    } while (lexer.skip('.'));
    return parts;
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
    } else if (readName(lexer).isEmpty()) {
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

  /** Tells {@code (a, b)} from a query in parentheses. */
  private static boolean isColumnList(Lexer inside) {
    do {
      if (readName(inside).isEmpty()) {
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

  /**
   * The expressions of {@code INSERT INTO t VALUES (...)} with one row, if many such rows can be
   * written at once. Otherwise none.
   */
  public List<SqlText> appendedRow() {
    Lexer row = Lexer.atFirstToken(source);
    boolean sameTarget = appends && commonTables.isEmpty() && !sql.part(head).hasMarkers();
    if (!sameTarget || !row.skip("VALUES") || !row.is('(') || byName) {
      return Collections.emptyList();
    }
    List<SqlText> expressions = new ArrayList<>();
    do {
      int start = row.end();
      row.next();
      while (row.token() != Token.END && !row.is(',') && !row.is(')')) {
        row.skipItem();
      }
      expressions.add(sql.part(source.substring(start, row.previousEnd())));
    } while (row.is(','));
    return row.skip(')') && row.token() == Token.END ? expressions : Collections.emptyList();
  }

  /** A query of the columns that a row goes to, and of any static partitions' columns. */
  public String targetQuery() {
    return "SELECT " + columns + " FROM " + table;
  }

  /** The appended row's computed expressions as a query, with NULL in the other places. */
  public SqlText computedRow() {
    StringJoiner row = new StringJoiner(",", "VALUES (", ")");
    appendedRow().forEach(item -> row.add(item.computes() ? item.text() : "NULL"));
    return sql.part(row.toString());
  }
}
