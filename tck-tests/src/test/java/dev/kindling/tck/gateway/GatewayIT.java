package dev.kindling.tck.gateway;

import static dev.kindling.tck.support.Eventually.eventually;
import static dev.kindling.tck.support.Queries.assertFails;
import static dev.kindling.tck.support.Queries.readInOrder;
import static dev.kindling.tck.support.Queries.text;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.localspark.Relay;
import dev.kindling.tck.support.Background;
import dev.kindling.tck.support.SlowJob;
import dev.kindling.tck.support.Spark;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayIT {
  @TempDir Path directory;

  private final Spark spark = Spark.main();

  private static void awaitStatus(Nginx nginx, String call, int status) throws Exception {
    eventually(
        "nginx answers " + call + " with " + status,
        () -> nginx.accessLog().contains(call + " HTTP/2.0\" " + status));
  }

  @Test
  void badGatewayIsRetriedInTheMiddleOfAResultAndAtLogin() throws Exception {
    try (Relay behind = new Relay(spark.port());
        Nginx nginx = new Nginx(directory, "http2", Nginx.passTo(behind.port()));
        Connection connection = DriverManager.getConnection(nginx.url(""))) {
      ResultSet rows = connection.createStatement().executeQuery("SELECT id FROM range(3000000)");
      behind.goDown();
      Background<Long> reading = Background.start(() -> readInOrder(rows, 0));
      Background<Connection> login =
          Background.start(() -> DriverManager.getConnection(nginx.url("")));
      awaitStatus(nginx, "ReattachExecute", 502);
      awaitStatus(nginx, "AnalyzePlan", 502);
      behind.heal();
      assertThat(reading.join()).isEqualTo(3_000_000);
      login.join().close();
    }
  }

  @Test
  void serviceUnavailableIsRetried() throws Exception {
    Path maintenance = directory.resolve("maintenance");
    String closedForMaintenance = "if (-f " + maintenance + ") { return 503; }";
    try (Nginx nginx =
            new Nginx(directory, "http2", closedForMaintenance + Nginx.passTo(spark.port()));
        Connection connection = DriverManager.getConnection(nginx.url(""))) {
      Files.createFile(maintenance);
      Background<String> query = Background.start(() -> text(connection, "SELECT 1"));
      awaitStatus(nginx, "ExecutePlan", 503);
      Files.delete(maintenance);
      assertThat(query.join()).isEqualTo("1");
    }
  }

  @Test
  void goAwayAndIdleTimeoutsDoNotEndALongSilentQuery() throws Exception {
    String impatient = "keepalive_requests 2; grpc_read_timeout 1s;";
    String silent = "spark.connect.progress.reportInterval=0;retry_timeout=1s;reattach_timeout=2s";
    try (Nginx nginx = new Nginx(directory, "http2", impatient + Nginx.passTo(spark.port()));
        Connection connection = DriverManager.getConnection(nginx.url(silent))) {
      assertThat(text(connection, new SlowJob(spark).sql(4000))).isEqualTo("200");
      awaitStatus(nginx, "ReattachExecute", 504);
    }
  }

  @Test
  void aWebPageOnThePortIsCalledThat() throws Exception {
    String page = "location / { default_type text/html; return 200 '<html>Hello</html>'; }";
    for (String protocol : new String[] {"", "http2"}) {
      try (Nginx nginx = new Nginx(directory, protocol, page)) {
        assertFails("08001", () -> DriverManager.getConnection(nginx.url("")))
            .hasMessageContaining("web server")
            .hasMessageNotContaining("<html>");
      }
    }
  }

  @Test
  void aThriftServerOnThePortIsCalledThat() throws Exception {
    // What Thrift's SASL transport answers to bytes that it does not know: an error frame.
    byte[] saslError = "\4\0\0\0\21Invalid status 80".getBytes(US_ASCII);
    try (ServerSocket thrift = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Background.start(
          () -> {
            while (true) {
              try (Socket client = thrift.accept()) {
                client.getInputStream().readNBytes(5);
                client.getOutputStream().write(saslError);
              }
            }
          });
      assertFails(
              "08001",
              () -> DriverManager.getConnection("jdbc:sc://127.0.0.1:" + thrift.getLocalPort()))
          .hasMessageContainingAll("Thrift server", "15002");
    }
  }
}
