package dev.kindling.metadata;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Writes names and text into Spark SQL so that they stay names and text.
 *
 * <p>Quotes alone are not enough: Spark replaces variables before it parses, even between quotes.
 */
public final class Quoting {
  private static final String VARIABLE_START = "${";

  private Quoting() {}

  /** A string literal. It uses backslashes, since Spark before 4.1 drops a doubled quote. */
  public static String literal(String text) {
    return "'"
        + text.replace("\\", "\\\\").replace("'", "\\'").replace(VARIABLE_START, "$\\{")
        + "'";
  }

  /**
   * One name between backticks.
   *
   * @throws IllegalArgumentException if the name holds the start of a variable, which backticks
   *     have no way to escape
   */
  public static String identifier(String name) {
    if (name.contains(VARIABLE_START)) {
      throw new IllegalArgumentException(
          "The name "
              + name
              + " cannot be quoted, since Spark reads ${ as the start of a variable");
    }
    return backticked(name);
  }

  /** A catalog, namespace or table, by its parts. Unlike {@link #identifier}, it takes any name. */
  public static String reference(List<String> parts) {
    String dotted = parts.stream().map(Quoting::backticked).collect(joining("."));
    return dotted.contains(VARIABLE_START) ? "IDENTIFIER(" + literal(dotted) + ")" : dotted;
  }

  static String backticked(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
