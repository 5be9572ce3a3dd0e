package dev.kindling.tck.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.localspark.JavaCommand;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a test's main class in a JVM of its own, with the driver and no flags.
 *
 * <p>A class that runs on Java 8 is compiled again from its source, so it needs a file of its own,
 * written in Java 8.
 */
public final class Jvm {
  private static final Map<Class<?>, Path> JAVA_8_CLASSES = new ConcurrentHashMap<>();

  private final int version;
  private final Path home;
  private final List<Path> classPath = new ArrayList<>(driverClassPath());
  private final List<String> options = new ArrayList<>();

  private Jvm(int version) {
    this.version = version;
    home = Programs.javaHome(version);
  }

  /** The Java that runs the tests. */
  public static Jvm java() {
    return new Jvm(Runtime.version().feature());
  }

  /** Java 8, 17 or 25. See {@link Programs#javaHome}. */
  public static Jvm java(int version) {
    return new Jvm(version);
  }

  /** The driver under test, as the build names it in {@code -Dkindling.classpath}. */
  public static List<Path> driverClassPath() {
    return Arrays.stream(System.getProperty("kindling.classpath").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  /** The jar under test. */
  public static Path jar() {
    List<Path> classPath = driverClassPath();
    assertThat(classPath).as("the driver as one jar, as `mvn verify` builds it").hasSize(1);
    return classPath.get(0);
  }

  /** Limits the heap to a size such as {@code 64m}. */
  public Jvm heap(String size) {
    return option("-Xmx" + size);
  }

  public Jvm zone(String id) {
    return option("-Duser.timezone=" + id);
  }

  public Jvm option(String option) {
    options.add(option);
    return this;
  }

  /** Adds, after the driver, the jars that these classes come from. */
  public Jvm withJarsOf(Class<?>... types) {
    return after(Arrays.stream(types).map(JavaCommand::locationOf).toList());
  }

  /** For a main class that loads the driver itself. */
  public Jvm withoutDriver() {
    classPath.removeAll(driverClassPath());
    return this;
  }

  /** Adds jars after the driver. */
  public Jvm after(List<Path> jars) {
    classPath.addAll(jars);
    return this;
  }

  /** Adds jars before the driver. */
  public Jvm before(List<Path> jars) {
    classPath.addAll(0, jars);
    return this;
  }

  public Command.Result run(Class<?> main, String... arguments) {
    return Command.run(command(main, arguments));
  }

  /** The command, for a test that talks to the process or kills it. */
  public ProcessBuilder command(Class<?> main, String... arguments) {
    List<Path> path = new ArrayList<>(classPath);
    path.add(
        version == 8
            ? JAVA_8_CLASSES.computeIfAbsent(main, this::compileForJava8)
            : JavaCommand.locationOf(main));
    List<String> line = new ArrayList<>(options);
    line.add(main.getName());
    line.addAll(List.of(arguments));
    ProcessBuilder command = JavaCommand.of(home, path, line);
    // The JVM would announce these on its standard error.
    command.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));
    return command;
  }

  private Path compileForJava8(Class<?> main) {
    Path sources = Path.of("src/test/java");
    Path source = sources.resolve(main.getName().replace('.', '/') + ".java");
    Path classes = Path.of("target/java8-classes").toAbsolutePath();
    Javac.run(
        "--release",
        "8",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-cp",
        JavaCommand.join(classPath),
        "-sourcepath",
        sources.toString(),
        "-d",
        classes.toString(),
        source.toString());
    return classes;
  }
}
