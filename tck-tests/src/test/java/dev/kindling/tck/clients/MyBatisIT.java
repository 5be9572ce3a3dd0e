package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.KindlingDriver;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MyBatisIT {
  @RegisterExtension static final People PEOPLE = new People();

  record Person(int id, String name, LocalDate born) {}

  interface Mapper {
    @Select("SELECT id, name, born FROM people WHERE name = #{name}")
    Person named(String name);

    @Select("SELECT * FROM people WHERE id = #{id}")
    Map<String, Object> row(int id);

    @Insert("INSERT INTO visits VALUES (#{id}, #{note}, #{day})")
    void visit(@Param("id") int id, @Param("note") String note, @Param("day") LocalDate day);
  }

  @Test
  void mapsRowsAndWritesABatch() throws SQLException {
    UnpooledDataSource source =
        new UnpooledDataSource(KindlingDriver.class.getName(), PEOPLE.url(), null, null);
    Configuration configuration =
        new Configuration(new Environment("test", new JdbcTransactionFactory(), source));
    configuration.addMapper(Mapper.class);

    try (SqlSession session =
        new SqlSessionFactoryBuilder().build(configuration).openSession(ExecutorType.BATCH)) {
      Mapper mapper = session.getMapper(Mapper.class);
      assertThat(mapper.named("D'Arcy"))
          .isEqualTo(new Person(1, "D'Arcy", LocalDate.of(1990, 2, 3)));
      assertThat(mapper.row(1)).containsEntry("score", new BigDecimal("1.50")).hasSize(7);
      mapper.visit(1, null, LocalDate.of(2020, 1, 2));
      mapper.visit(2, "two", null);
      session.commit();
    }

    assertThat(PEOPLE.visits(1, 2)).containsExactly("1|null|2020-01-02", "2|two|null");
  }
}
