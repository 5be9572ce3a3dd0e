package dev.kindling.tck.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class SqllineIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void runsAScriptOfQueriesWritesAndListings(@TempDir Path directory)
      throws IOException, SQLException {
    Path script =
        Files.writeString(
            directory.resolve("script.sql"),
            """
            SELECT * FROM people ORDER BY id;
            INSERT INTO visits VALUES (1, 'a;b', {d '2020-01-02'});
            !tables peo%
            !columns visits
            !primarykeys visits
            !dbinfo
            !typeinfo
            """);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    SqlLine shell = new SqlLine();
    shell.setOutputStream(printed);
    shell.setErrorStream(printed);
    String[] arguments = {
      "-u",
      PEOPLE.url(),
      "-n",
      "ann",
      "-p",
      "",
      "--outputformat=csv",
      "--run=" + script,
      "--isolation=TRANSACTION_NONE",
      "--historyFile=" + directory.resolve("history")
    };

    SqlLine.Status status = shell.begin(arguments, InputStream.nullInputStream(), false);

    assertThat(printed.toString(UTF_8))
        .contains(
            "'1','D''Arcy','1990-02-03','2024-05-06 07:08:09",
            "'[\"a\",\"b\"]','{\"city\":\"Oslo\"}'",
            "'%s','people','TABLE','Who came'".formatted(PEOPLE.schema()),
            "'%s','visits','note','12','STRING'".formatted(PEOPLE.schema()),
            "Apache Spark")
        .doesNotContain("Error", "Exception");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
    assertThat(PEOPLE.visits(1, 1)).containsExactly("1|a;b|2020-01-02");
  }
}
