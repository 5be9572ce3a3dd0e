package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class SpringIT {
  @RegisterExtension static final People PEOPLE = new People();

  record Person(int id, String name, LocalDate born, LocalDateTime seen, BigDecimal score) {}

  private final DriverManagerDataSource source = new DriverManagerDataSource(PEOPLE.url());
  private final JdbcTemplate jdbc = new JdbcTemplate(source);

  @Test
  void mapsRowsAndBindsLists() {
    List<Person> people =
        new NamedParameterJdbcTemplate(jdbc)
            .query(
                "SELECT * FROM people WHERE id IN (:ids) ORDER BY id",
                Map.of("ids", List.of(1, 2, 3, 4, 5, 6)),
                new DataClassRowMapper<>(Person.class));

    assertThat(people)
        .containsExactly(
            new Person(
                1,
                "D'Arcy",
                LocalDate.of(1990, 2, 3),
                LocalDateTime.of(2024, 5, 6, 7, 8, 9),
                new BigDecimal("1.50")),
            new Person(2, null, null, null, null));
  }

  @Test
  void writesBatchesWithUntypedNullsInATransaction() throws SQLException {
    new TransactionTemplate(new JdbcTransactionManager(source))
        .executeWithoutResult(
            status ->
                jdbc.batchUpdate(
                    "INSERT INTO visits VALUES (?, ?, ?)",
                    List.of(
                        new Object[] {1, null, LocalDate.of(2020, 1, 2)},
                        new Object[] {2, "it's", null})));

    assertThat(PEOPLE.visits(1, 2)).containsExactly("1|null|2020-01-02", "2|it's|null");
  }

  @Test
  void buildsAnInsertFromTheMetadata() throws SQLException {
    new SimpleJdbcInsert(jdbc)
        .withSchemaName(PEOPLE.schema())
        .withTableName("visits")
        .execute(Map.of("id", 3, "note", "found"));

    assertThat(PEOPLE.visits(3, 3)).containsExactly("3|found|null");
  }

  @Test
  void translatesErrors() {
    assertThatThrownBy(() -> jdbc.queryForList("SELECT * FROM nowhere"))
        .isInstanceOf(BadSqlGrammarException.class);
  }
}
