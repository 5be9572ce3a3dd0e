package dev.kindling.metadata;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import java.util.List;

/**
 * A Spark namespace, and the schema name that JDBC knows it by.
 *
 * <p>That is the namespace's own name, unless it is nested or holds a dot or a backtick. Then it is
 * spelled as in SQL, such as {@code sales.`north east`}, so that no two namespaces share a name.
 */
public final class Namespace {
  private static final CharMatcher SEPARATORS = CharMatcher.anyOf(".`");
  private static final CharMatcher UNQUOTED =
      CharMatcher.ascii()
          .and(CharMatcher.forPredicate(c -> c == '_' || Character.isLetterOrDigit(c)));

  private final ImmutableList<String> parts;

  Namespace(List<String> parts) {
    this.parts = ImmutableList.copyOf(parts);
  }

  /** Reads a JDBC schema name, or a namespace as Spark prints it. The empty name is the root. */
  public static Namespace parse(String name) {
    ImmutableList.Builder<String> parts = ImmutableList.builder();
    StringBuilder part = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (quoted && name.startsWith("``", i)) {
        part.append(name.charAt(i++));
      } else if (c == '`') {
        quoted = !quoted;
      } else if (c == '.' && !quoted) {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    return new Namespace(name.isEmpty() ? parts.build() : parts.add(part.toString()).build());
  }

  public List<String> parts() {
    return parts;
  }

  public String schemaName() {
    if (parts.size() == 1 && SEPARATORS.matchesNoneOf(parts.get(0))) {
      return parts.get(0);
    }
    return parts.stream()
        .map(part -> UNQUOTED.matchesAllOf(part) ? part : Quoting.backticked(part))
        .collect(joining("."));
  }
}
