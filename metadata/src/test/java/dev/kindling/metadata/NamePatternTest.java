package dev.kindling.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePatternTest {
  @ParameterizedTest
  @CsvSource({
    "p\\_q, p_q, true",
    "p\\_q, pxq, false",
    "100\\%, 100%, true",
    "100\\%, 1000, false",
    "a\\\\b, a\\b, true",
    "a\\b, a\\b, true",
    "end\\, end\\, true",
    "_, 😀, true",
    "ÉTÉ, été, true",
    "'', '', true",
    "'', a, false",
  })
  void honoursEscapesAndIgnoresCase(String pattern, String name, boolean matches) {
    assertThat(NamePattern.like(pattern).matches(name)).isEqualTo(matches);
  }

  @Test
  void nothingIsWildInAName() {
    assertThat(NamePattern.exactly("p_%").matches("p_%")).isTrue();
    assertThat(NamePattern.exactly("p_%").matches("pxq")).isFalse();
  }

  @Property(seed = "4", tries = 3000)
  void agreesWithARegularExpressionAndNarrowsWithoutLosingAName(
      @ForAll @StringLength(max = 7) @Chars({'a', 'é', '|', '%', '_'}) String text,
      @ForAll @StringLength(max = 5) @Chars({'a', 'é', '|'}) String name) {
    NamePattern pattern = NamePattern.like(text);
    boolean expected = name.matches(text.replace("|", "\\|").replace("%", ".*").replace('_', '.'));

    assertThat(pattern.matches(name)).isEqualTo(expected);
    if (expected) {
      assertThat(name).matches(pattern.showPattern().replace("*", ".*"));
      assertThat(pattern.mayStartWith(name.substring(0, name.length() / 2))).isTrue();
    }
  }
}
