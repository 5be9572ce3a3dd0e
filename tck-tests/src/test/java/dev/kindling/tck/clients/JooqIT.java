package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Map;
import org.jooq.CloseableDSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JooqIT {
  @RegisterExtension static final People PEOPLE = new People();

  private static final Field<Integer> ID = field(name("id"), Integer.class);

  static {
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
  }

  @Test
  void itsQuotedNamesAreNames() throws SQLException {
    try (CloseableDSLContext sql = DSL.using(PEOPLE.url() + ";double_quoted_identifiers=true")) {
      Field<String> name = field(name("name"), String.class);
      assertThat(sql.select(name).from(table(name("people"))).where(ID.eq(1)).fetch(name))
          .containsExactly("D'Arcy");

      int count =
          sql.insertInto(table(name("visits")), ID, field(name("day"), LocalDate.class))
              .values(1, LocalDate.of(2020, 1, 2))
              .values(2, null)
              .execute();
      assertThat(count).isEqualTo(2);
    }

    assertThat(PEOPLE.visits(1, 2)).containsExactly("1|null|2020-01-02", "2|null|null");
  }

  @Test
  void plainSqlGivesEveryType() {
    try (CloseableDSLContext sql = DSL.using(PEOPLE.url())) {
      Map<String, Object> row = sql.fetchSingle("SELECT * FROM people WHERE id = ?", 1).intoMap();

      assertThat(row)
          .containsEntry("score", new BigDecimal("1.50"))
          .containsEntry("seen", Timestamp.valueOf("2024-05-06 07:08:09"));
      assertThat(row.get("home")).hasToString("{\"city\":\"Oslo\"}");
    }
  }
}
