package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Jvm;
import dev.kindling.tck.support.Programs;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LibreOfficeIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void baseListsOpensAndQueriesTables(@TempDir Path profile) throws SQLException {
    // The Python that can import LibreOffice's bridge is the one installed beside it.
    Path python = Programs.require("lobase").resolveSibling("python3");

    String shown =
        Command.run(
                new ProcessBuilder(
                    python.toString(),
                    "src/test/resources/libreoffice_base.py",
                    Jvm.jar().normalize().toString(),
                    PEOPLE.url(),
                    PEOPLE.schema(),
                    profile.toString()))
            .output();

    assertThat(shown.replace("spark_catalog." + PEOPLE.schema() + ".", "").lines())
        .containsExactly(
            "people visits",
            "INT STRING DATE TIMESTAMP DECIMAL ARRAY<STRING> STRUCT<city:STRING>",
            "2|||",
            "1|D'Arcy|1990-02-03|1.50",
            "D'Arcy");
    assertThat(PEOPLE.visits(1, 1)).containsExactly("1|from Base|null");
  }
}
