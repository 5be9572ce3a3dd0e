package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdbiIT {
  @RegisterExtension static final People PEOPLE = new People();

  @Test
  void readsBindsAndWrites() throws SQLException {
    try (Handle handle = Jdbi.open(PEOPLE.url())) {
      assertThat(
              handle
                  .createQuery("SELECT tags FROM people WHERE born = :born AND seen < :now")
                  .bind("born", LocalDate.of(1990, 2, 3))
                  .bind("now", Instant.parse("2030-01-01T00:00:00Z"))
                  .mapTo(String[].class)
                  .one())
          .containsExactly("a", "b");
      assertThat(handle.select("SELECT * FROM people WHERE id = ?", 1).mapToMap().one())
          .containsEntry("name", "D'Arcy");

      handle.useTransaction(
          transaction ->
              transaction
                  .prepareBatch("INSERT INTO visits (id, note, day) VALUES (?, ?, ?)")
                  .add(1, "one", LocalDate.of(2020, 1, 2))
                  .add(2, "two", null)
                  .execute());
    }

    assertThat(PEOPLE.visits(1, 2)).containsExactly("1|one|2020-01-02", "2|two|null");
  }
}
