package dev.kindling.tck.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.localspark.JavaCommand;
import dev.kindling.localspark.MavenJars;
import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Javac;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Spark;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** The jar in the places where users put it. */
class BareJvmIT {
  private static final Command.Result QUIET_TOUR = new Command.Result(0, Tour.EXPECTED, "");

  @ParameterizedTest
  @ValueSource(ints = {8, 17, 25})
  void worksAloneWithNoFlagAndPrintsNothing(int java) {
    assertThat(Jvm.java(java).run(Tour.class, Spark.main().url())).isEqualTo(QUIET_TOUR);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void leavesTheApplicationsSlf4jAlone(boolean driverFirst) throws Exception {
    List<Path> slf4j = MavenJars.resolve(List.of("org.slf4j:slf4j-simple:2.0.17"), jar -> {});
    Jvm jvm = driverFirst ? Jvm.java().after(slf4j) : Jvm.java().before(slf4j);
    jvm.option("-Dorg.slf4j.simpleLogger.defaultLogLevel=trace");

    assertThat(jvm.run(LoggingApplication.class, Spark.main().url()))
        .isEqualTo(new Command.Result(0, Tour.EXPECTED, "[main] INFO application - done\n"));
  }

  @Test
  void ignoresTheApplicationsChoiceOfSlf4jProvider() {
    Jvm jvm = Jvm.java().option("-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider");
    assertThat(jvm.run(Tour.class, Spark.main().url())).isEqualTo(QUIET_TOUR);
  }

  @Test
  void worksOnTheModulePath(@TempDir Path directory) throws Exception {
    Path descriptor = directory.resolve("module-info.java");
    Files.writeString(descriptor, "open module tour { requires dev.kindling; requires java.sql; }");
    Path classes = directory.resolve("classes");
    String source = "src/test/java/" + Tour.class.getName().replace('.', '/') + ".java";
    Javac.run("-p", Jvm.jar().toString(), "-d", classes.toString(), descriptor.toString(), source);

    List<String> arguments =
        List.of(
            "-p",
            JavaCommand.join(List.of(Jvm.jar(), classes)),
            "-m",
            "tour/" + Tour.class.getName(),
            Spark.main().url());
    assertThat(Command.run(JavaCommand.of(JavaCommand.currentHome(), List.of(), arguments)))
        .isEqualTo(QUIET_TOUR);
  }

  @Test
  void worksInAClassLoaderOfItsOwnAsInADesktopTool() throws Exception {
    URL[] jar = {Jvm.jar().toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
      assertThat(driver.getClass().getClassLoader()).isSameAs(loader);
      try (Connection connection = driver.connect(Spark.main().url(), new Properties());
          ResultSet rows = connection.createStatement().executeQuery("SELECT 6 * 7")) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(42);
      }
    }
  }

  @Test
  void passesOnAnotherDriversUrl() throws SQLException {
    Driver driver = DriverManager.getDriver("jdbc:sc://localhost");
    assertThat(driver.connect("jdbc:other://h", new Properties())).isNull();
  }

  static final class LoggingApplication {
    public static void main(String[] args) throws SQLException {
      Tour.main(args);
      LoggerFactory.getLogger("application").info("done");
    }

    private LoggingApplication() {}
  }
}
