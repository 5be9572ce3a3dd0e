package dev.kindling.localspark;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** The command that starts a child JVM. */
public final class JavaCommand {
  private JavaCommand() {}

  /** Takes JVM options, the main class and its arguments as {@code arguments}, in that order. */
  public static ProcessBuilder of(Path javaHome, List<Path> classPath, List<String> arguments) {
    ProcessBuilder command = new ProcessBuilder(javaHome.resolve("bin/java").toString());
    command.command().addAll(List.of("-cp", join(classPath)));
    command.command().addAll(arguments);
    return command;
  }

  public static Path currentHome() {
    return Path.of(System.getProperty("java.home"));
  }

  /** The jar or directory that a class was loaded from. */
  public static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  public static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
