package dev.kindling.tck.packaging;

import static java.util.stream.Collectors.joining;

import dev.kindling.tck.support.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the Java blocks of each page. A block holds types, which the whole page may use, or
 * statements; either may start with imports.
 */
class DocExamplesIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*;");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(public |final |abstract )*(class|interface|enum|record) \\w");
  private static final String PAGE =
      """
      import dev.kindling.*;
      import dev.kindling.proto.*;
      import java.io.*;
      import java.math.*;
      import java.nio.file.*;
      import java.sql.*;
      import java.sql.Date;
      import java.time.*;
      import java.util.*;
      %s
      class Page {
        String url;
        Connection connection;
        Statement statement;
        ResultSet rows;
      %s
      }
      """;

  static List<Path> pagesWithExamples() throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      for (Path page : Stream.concat(Stream.of(Path.of("../README.md")), docs).toList()) {
        if (page.toString().endsWith(".md") && BLOCK.matcher(Files.readString(page)).find()) {
          pages.add(page);
        }
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void examplesCompile(Path page, @TempDir Path directory) throws IOException {
    List<String> blocks =
        BLOCK.matcher(Files.readString(page)).results().map(block -> block.group(1)).toList();
    String imports =
        blocks.stream()
            .flatMap(block -> IMPORT.matcher(block).results())
            .map(line -> line.group())
            .collect(joining("\n"));
    StringBuilder members = new StringBuilder();
    for (int i = 0; i < blocks.size(); i++) {
      String code = IMPORT.matcher(blocks.get(i)).replaceAll("");
      members.append(
          TYPE.matcher(code).find()
              ? TYPE.matcher(code).replaceAll("static $0")
              : "void example%d() throws Exception {%n%s}%n".formatted(i, code));
    }
    Path source = directory.resolve("Page.java");
    Files.writeString(source, PAGE.formatted(imports, members));

    Javac.run(
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        directory.toString(),
        source.toString());
  }
}
