package dev.kindling.benchmarks;

import static java.util.stream.Collectors.joining;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Samples the CPU of another JVM with async-profiler, into a file of collapsed stacks. */
final class Profiler {
  private static final Path DIRECTORY = Testbed.ROOT.resolve("benchmarks/target/profiles");
  private static final String START = "start,event=cpu,interval=1ms";
  private static final int PHASES_SHOWN = 4;

  private final Path library;
  private final Path stacks;

  Profiler(String name) throws IOException {
    library = Files.createDirectories(DIRECTORY).resolve("libasyncProfiler.so");
    stacks = DIRECTORY.resolve(name + ".collapsed");
    if (!Files.exists(library)) {
      String resource = "/" + platform() + "/" + library.getFileName();
      try (InputStream in = Objects.requireNonNull(Profiler.class.getResourceAsStream(resource))) {
        Files.copy(in, library);
      }
    }
  }

  private static String platform() {
    if (System.getProperty("os.name").startsWith("Mac")) {
      return "macos";
    }
    return System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
  }

  /** The option that profiles a JVM from its launch to its exit. */
  String jvmOption() {
    return "-agentpath:" + library + "=" + START + ",quiet,collapsed,file=" + stacks;
  }

  void start(ProcessHandle jvm) throws IOException {
    tell(jvm, START + ",quiet");
  }

  void stop(ProcessHandle jvm) throws IOException {
    tell(jvm, "stop,collapsed,file=" + stacks);
  }

  private void tell(ProcessHandle jvm, String command) throws IOException {
    try {
      VirtualMachine attached = VirtualMachine.attach(Long.toString(jvm.pid()));
      try {
        attached.loadAgentPath(library.toString(), command);
      } finally {
        attached.detach();
      }
    } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
      throw new IOException("The profiler could not be attached", e);
    }
  }

  /** The phases with the most samples, and their shares. */
  String summary(List<Phase> phases) throws IOException {
    Map<String, Long> samples = new HashMap<>();
    for (String line : Files.readAllLines(stacks)) {
      long count = Long.parseLong(line.substring(line.lastIndexOf(' ') + 1));
      samples.merge(Phase.of(line, phases), count, Long::sum);
    }
    double all = samples.values().stream().mapToLong(Long::longValue).sum();
    return samples.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(PHASES_SHOWN)
        .map(phase -> "%s %.0f%%".formatted(phase.getKey(), 100 * phase.getValue() / all))
        .collect(joining(", "));
  }
}
