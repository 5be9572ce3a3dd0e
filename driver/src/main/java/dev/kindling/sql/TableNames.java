package dev.kindling.sql;

import dev.kindling.errors.SqlState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads a table's name that a caller gives on its own, outside any statement. */
public final class TableNames {
  private TableNames() {}

  /** The parts of a name such as {@code sales.`order lines`}. Any other text is refused. */
  public static List<String> parts(String name) throws SQLException {
    List<String> parts = new ArrayList<>();
    Lexer lexer = Lexer.atFirstToken(name);
    while (lexer.isName()) {
      parts.add(lexer.name());
      if (!lexer.next()) {
        return parts;
      }
      if (!lexer.skip('.')) {
        break;
      }
    }
    throw SqlState.SYNTAX_ERROR.exception(
        name + " is not a table name. A part with spaces or punctuation needs backticks");
  }
}
