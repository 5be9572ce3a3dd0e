package dev.kindling.tck.tools;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindling.localspark.LocalSpark;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.junit.jupiter.api.Test;

class LocalSparkIT {
  @Test
  void restartsOnItsPortWithItsFiles() throws Exception {
    try (LocalSpark spark = Spark.legacy().privateCopy().start()) {
      try (Connection connection = DriverManager.getConnection(spark.url())) {
        connection.createStatement().execute("CREATE TABLE kept USING json AS SELECT 7 AS n");
      }
      String url = spark.url();
      spark.restart();
      try (Connection connection = DriverManager.getConnection(url);
          ResultSet rows =
              connection
                  .createStatement()
                  .executeQuery("SELECT n FROM json.`" + spark.warehouse().resolve("kept") + "`")) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(7);
      }
    }
  }

  @Test
  void aFailedStartShowsTheLog() {
    assertThatThrownBy(Spark.legacy().privateCopy().conf("spark.master", "nonsense")::start)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("Could not parse Master URL");
  }

  @Test
  void endsAndCleansUpWhenItsParentIsKilled() throws Exception {
    Process parent = Jvm.java().withJarsOf(LocalSpark.class).command(Parent.class).start();
    try {
      Path log = Path.of(parent.inputReader().readLine());
      ProcessHandle server = parent.children().findFirst().orElseThrow();
      assertThat(log).exists();

      parent.destroyForcibly();

      server.onExit().get(30, SECONDS);
      assertThat(log.getParent()).doesNotExist();
    } finally {
      parent.destroyForcibly();
    }
  }

  static final class Parent {
    public static void main(String[] args) throws Exception {
      try (LocalSpark spark = Spark.legacy().privateCopy().start()) {
        System.out.println(spark.log());
        Thread.currentThread().join();
      }
    }

    private Parent() {}
  }
}
