package dev.kindling.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NamespaceTest {
  @Test
  void onlyNestedAndDottedNamesAreSpelledAsSql() {
    assertThat(new Namespace(List.of("north east")).schemaName()).isEqualTo("north east");
    assertThat(new Namespace(List.of("v1.2")).schemaName()).isEqualTo("`v1.2`");
    assertThat(new Namespace(List.of("a", "north east")).schemaName()).isEqualTo("a.`north east`");
  }

  @Property(seed = "4")
  void aSchemaNameLeadsBackToItsNamespace(
      @ForAll @Size(max = 3)
          List<@StringLength(min = 1, max = 4) @Chars({'a', '.', '`', ' '}) String> parts) {
    assertThat(Namespace.parse(new Namespace(parts).schemaName()).parts()).isEqualTo(parts);
  }
}
