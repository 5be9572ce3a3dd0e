package dev.kindling.sql;

import dev.kindling.errors.SqlState;
import dev.kindling.sql.Lexer.Token;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.function.IntFunction;

/**
 * The text of one statement, or of a part of one, with its JDBC escapes translated.
 *
 * <p>In prepared text each marker carries its number, as in {@code ?2}, so that it keeps its value
 * when an escape reorders arguments or the statement is cut into parts.
 */
public final class SqlText {
  /** Spark's parser runs out of stack near this depth, and says nothing useful when it does. */
  private static final int DEEPEST_NESTING = 1000;

  private final String text;
  private final int parameterCount;
  private final String firstKeyword;
  private final StatementKind kind;

  private SqlText(String text, int parameterCount) {
    Lexer lexer = Lexer.atFirstToken(text);
    this.text = text;
    this.parameterCount = parameterCount;
    this.firstKeyword = lexer.keyword();
    this.kind = Classifier.classify(lexer);
  }

  /** Reads a statement that has no parameters. */
  public static SqlText scan(String sql) throws SQLException {
    return scan(sql, false, true);
  }

  public static SqlText scanWithoutEscapes(String sql) throws SQLException {
    return scan(sql, false, false);
  }

  public static SqlText prepare(String sql) throws SQLException {
    return scan(sql, true, true);
  }

  private static SqlText scan(String given, boolean markers, boolean escapes) throws SQLException {
    String sql = given.startsWith("\uFEFF") ? given.substring(1) : given; // As read from a file.
    SqlText asWritten = new SqlText(sql, 0);
    if (asWritten.endsInFreeText()) {
      return asWritten;
    }
    Lexer lexer = new Lexer(sql);
    StringBuilder numbered = new StringBuilder();
    int copied = 0;
    int count = 0;
    while (lexer.nextEvenInHint()) {
      if (lexer.depth() > DEEPEST_NESTING) {
        throw SqlState.LIMIT_EXCEEDED.exception(
            "The statement's parentheses are nested more than " + DEEPEST_NESTING + " deep");
      }
      if (markers && lexer.is('?')) {
        numbered.append(sql, copied, lexer.end()).append(++count).append(' ');
        copied = lexer.end();
      }
    }
    String text = count == 0 ? sql : numbered.append(sql, copied, sql.length()).toString();
    return new SqlText(escapes ? Escapes.translate(text) : text, count);
  }

  /** Spark takes the rest of these commands as it stands, question marks and braces too. */
  private boolean endsInFreeText() {
    return (kind == StatementKind.SETTING && !setsTimeZone())
        || firstKeyword.equals("ADD")
        || firstKeyword.equals("LIST");
  }

  private boolean setsTimeZone() {
    Lexer lexer = Lexer.atFirstToken(text);
    return lexer.skip("SET") && lexer.skip("TIME") && lexer.is("ZONE");
  }

  /** The text to send, if it has no parameters. */
  public String text() {
    return text;
  }

  /** In upper case. Empty if the text does not start with a word. */
  public String firstKeyword() {
    return firstKeyword;
  }

  /** Whether this RESET statement clears the configuration key. */
  public boolean resets(String key) {
    Lexer lexer = Lexer.atFirstToken(text);
    StringBuilder named = new StringBuilder();
    while (lexer.next() && !lexer.is(';')) {
      named.append(lexer.text().replace("`", "").replace("\"", ""));
    }
    return named.length() == 0 || key.contentEquals(named);
  }

  public StatementKind kind() {
    return kind;
  }

  public int parameterCount() {
    return parameterCount;
  }

  /** The text with each marker replaced by the SQL for its parameter, counted from zero. */
  public String fill(IntFunction<String> sqlOfParameter) {
    if (parameterCount == 0) {
      return text;
    }
    StringBuilder filled = new StringBuilder();
    Lexer lexer = new Lexer(text);
    int copied = 0;
    while (lexer.nextEvenInHint()) {
      if (lexer.is('?')) {
        // The space keeps a negative value from making a comment out of a minus before it.
        filled.append(text, copied, lexer.start()).append(' ');
        lexer.nextEvenInHint();
        filled.append(sqlOfParameter.apply(parameterAt(lexer)));
        copied = lexer.end();
      }
    }
    return filled.append(text, copied, text.length()).toString();
  }

  /** Whether a parameter may stand where Spark's grammar takes a literal but no expression. */
  public boolean mayNeedLiterals() {
    if (kind != StatementKind.QUERY && kind != StatementKind.DATA_CHANGE) {
      return true;
    }
    Lexer lexer = Lexer.atFirstToken(text);
    while (lexer.token() != Token.END) {
      boolean takesLiteral = lexer.isAny("ESCAPE", "INPATH", "DIRECTORY", "PARTITION");
      lexer.next();
      if (takesLiteral && (lexer.is('?') || lexer.is('('))) {
        return true;
      }
    }
    return false;
  }

  /** The parameter that is the whole of this text, counted from zero, or -1. */
  public int soleParameter() {
    Lexer lexer = Lexer.atFirstToken(text);
    if (parameterCount == 0 || !lexer.skip('?')) {
      return -1;
    }
    int parameter = parameterAt(lexer);
    return lexer.next() ? -1 : parameter;
  }

  /** The parameters that follow LIMIT or OFFSET, where Spark takes no null. */
  public BitSet rowCountParameters() {
    BitSet parameters = new BitSet();
    Lexer lexer = Lexer.atFirstToken(text);
    while (parameterCount > 0 && lexer.token() != Token.END) {
      if (!lexer.skip("LIMIT") && !lexer.skip("OFFSET")) {
        lexer.next();
      } else if (lexer.skip('?')) {
        parameters.set(parameterAt(lexer));
      }
    }
    return parameters;
  }

  /** Whether it is an expression with a call, a subquery, or a parameter and more. */
  public boolean computes() {
    return has('(') || (hasMarkers() && soleParameter() < 0);
  }

  /** The parameter of a text that is {@code CAST(? AS type)} and no more, or -1. */
  public int castParameter() {
    Lexer lexer = Lexer.atFirstToken(text);
    if (!lexer.skip("CAST") || !lexer.is('(')) {
      return -1;
    }
    Lexer operand = lexer.ahead();
    lexer.skipGroup();
    boolean alone = lexer.token() == Token.END && operand.skip('?') && operand.ahead().is("AS");
    return alone ? parameterAt(operand) : -1;
  }

  boolean hasMarkers() {
    return parameterCount > 0 && has('?');
  }

  private boolean has(char symbol) {
    Lexer lexer = new Lexer(text);
    while (lexer.nextEvenInHint()) {
      if (lexer.is(symbol)) {
        return true;
      }
    }
    return false;
  }

  private static int parameterAt(Lexer number) {
    return Integer.parseInt(number.text()) - 1;
  }

  /** Other text that has some of this statement's numbered markers. */
  SqlText part(String partText) {
    return new SqlText(partText, parameterCount);
  }
}
