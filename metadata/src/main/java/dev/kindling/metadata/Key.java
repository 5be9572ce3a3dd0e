package dev.kindling.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A primary or foreign key, read from the definition that Spark prints. */
final class Key {
  private static final String NAMES = "((?:`[^`]*+`|[^`()])*+)";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?:PRIMARY|FOREIGN) KEY \\("
              + NAMES
              + "\\)(?: REFERENCES "
              + NAMES
              + "\\("
              + NAMES
              + "\\))?");
  private static final Pattern NAME = Pattern.compile("(?:`[^`]*+`|[^`, ])++");

  final String name;
  final List<String> columns;

  /** The parts of the referenced table's name as it was typed; none for a primary key. */
  final List<String> parent;

  final List<String> parentColumns;

  private Key(String name, Matcher definition) {
    boolean foreign = definition.group(2) != null;
    this.name = name;
    this.columns = columns(definition.group(1));
    this.parent = Namespace.parse(foreign ? definition.group(2).trim() : "").parts();
    this.parentColumns = columns(foreign ? definition.group(3) : "");
  }

  /** Empty for other kinds of constraint. */
  static Optional<Key> parse(String name, String definition) {
    Matcher matcher = DEFINITION.matcher(definition);
    return matcher.lookingAt() ? Optional.of(new Key(name, matcher)) : Optional.empty();
  }

  boolean isPrimary() {
    return parent.isEmpty();
  }

  String parentName() {
    return parent.get(parent.size() - 1);
  }

  private static List<String> columns(String list) {
    List<String> columns = new ArrayList<>();
    for (Matcher name = NAME.matcher(list); name.find(); ) {
      columns.add(String.join(".", Namespace.parse(name.group()).parts()));
    }
    return columns;
  }
}
