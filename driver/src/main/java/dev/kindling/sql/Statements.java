package dev.kindling.sql;

import java.util.ArrayList;
import java.util.List;

/** Cuts a file of SQL into its statements, for the command line. */
public final class Statements {
  private Statements() {}

  /** A BEGIN block has semicolons of its own, so it runs to the end of the text. */
  public static List<String> split(String sql) {
    List<String> statements = new ArrayList<>();
    Lexer lexer = Lexer.atFirstToken(sql);
    int start = 0;
    while (lexer.token() != Lexer.Token.END) {
      boolean empty = lexer.is(';');
      Lexer second = lexer.ahead();
      boolean block = lexer.is("BEGIN") || (!empty && second.skip(':') && second.is("BEGIN"));
      while (lexer.token() != Lexer.Token.END && (block || !lexer.is(';'))) {
        lexer.next();
      }
      if (!empty) {
        statements.add(sql.substring(start, lexer.is(';') ? lexer.start() : sql.length()).trim());
      }
      start = lexer.end();
      lexer.next();
    }
    return statements;
  }
}
