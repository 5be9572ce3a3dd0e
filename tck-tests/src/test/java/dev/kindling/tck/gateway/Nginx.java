package dev.kindling.tck.gateway;

import static dev.kindling.tck.support.Eventually.eventually;

import dev.kindling.localspark.LocalSpark;
import dev.kindling.tck.support.Programs;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real gateway with one server block, on loopback. */
final class Nginx implements AutoCloseable {
  private final int port;
  private final Path accessLog;
  private final Process process;

  /** Starts it. {@code listen} is what follows the address in that directive. */
  Nginx(Path parent, String listen, String directives) throws Exception {
    Path directory = Files.createTempDirectory(parent, "nginx");
    port = LocalSpark.freePort();
    accessLog = directory.resolve("access.log");
    Path config = directory.resolve("nginx.conf");
    Files.writeString(
        config,
        """
        daemon off; master_process off; pid nginx.pid; error_log error.log;
        events {}
        http {
          access_log access.log;
          client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
          uwsgi_temp_path t; scgi_temp_path t;
          server { listen %s:%d %s; client_max_body_size 0; %s }
        }"""
            .formatted(LocalSpark.HOST, port, listen, directives));
    process =
        new ProcessBuilder(
                Programs.require("nginx").toString(),
                "-e",
                "error.log",
                "-p",
                directory + "/",
                "-c",
                config.toString())
            .start();
    eventually("nginx listens", this::listens);
  }

  static String passTo(int sparkPort) {
    return "location / { grpc_pass %s:%d; grpc_buffer_size 64k; }"
        .formatted(LocalSpark.HOST, sparkPort);
  }

  private boolean listens() {
    try (Socket socket = new Socket(LocalSpark.HOST, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  int port() {
    return port;
  }

  String url(String properties) {
    return "jdbc:sc://localhost:" + port + "/;" + properties;
  }

  String accessLog() throws IOException {
    return Files.readString(accessLog);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
