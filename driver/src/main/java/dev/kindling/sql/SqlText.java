package dev.kindling.sql;

import java.sql.SQLException;

/** The text of one statement as the server will get it, and what that text shows. */
public final class SqlText {
  private final String text;
  private final String firstKeyword;
  private final StatementKind kind;

  private SqlText(String text) {
    Lexer lexer = new Lexer(text);
    lexer.next();
    this.text = text;
    this.firstKeyword = lexer.keyword();
    this.kind = Classifier.classify(lexer);
  }

  public static SqlText scan(String sql) throws SQLException {
    return new SqlText(sql);
  }

  public String text() {
    return text;
  }

  /** In upper case. Empty if the text does not start with a word. */
  public String firstKeyword() {
    return firstKeyword;
  }

  public StatementKind kind() {
    return kind;
  }
}
