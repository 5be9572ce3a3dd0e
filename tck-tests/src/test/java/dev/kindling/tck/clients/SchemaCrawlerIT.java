package dev.kindling.tck.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.tck.support.Spark;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import schemacrawler.inclusionrule.RegularExpressionInclusionRule;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

class SchemaCrawlerIT {
  @RegisterExtension static final People PEOPLE = new People();

  /** Held here, since a logger that nobody holds forgets its level. */
  private static final List<Logger> CHATTY =
      List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));

  @Test
  void crawlsASchemaAtItsMostThorough() throws Exception {
    CHATTY.forEach(logger -> logger.setLevel(Level.WARNING));
    SchemaCrawlerOptions options =
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLimitOptions(
                LimitOptionsBuilder.builder()
                    .includeSchemas(new RegularExpressionInclusionRule(".*" + PEOPLE.schema()))
                    .includeAllRoutines()
                    .toOptions())
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions());

    try (DatabaseConnectionSource source =
        DatabaseConnectionSources.newDatabaseConnectionSource(
            PEOPLE.url(), new MultiUseUserCredentials("ann", ""))) {
      Catalog catalog = SchemaCrawlerUtility.getCatalog(source, options);

      assertThat(catalog.getTables())
          .extracting(Table::getName)
          .containsExactly("people", "visits");
      Table people = catalog.getTables().iterator().next();
      assertThat(people.getRemarks()).isEqualTo("Who came");
      assertThat(people.getColumns())
          .extracting(Column::getName)
          .containsExactly("id", "name", "born", "seen", "score", "tags", "home");
      assertThat(people.getColumns().get(0).getRemarks()).isEqualTo("key");
      assertThat(people.getColumns().get(4).getWidth()).isEqualTo("(5, 2)");
      assertThat(catalog.getDatabaseInfo().getProductVersion()).isEqualTo(Spark.main().version());
    }
  }
}
