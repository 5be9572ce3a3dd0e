package dev.kindling.arrow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.protobuf.ByteString;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.KindCase;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BatchWriterTest {
  static Stream<Arguments> aValueThatDoesNotFitIsRefused() {
    DataType text = DataTypes.of(KindCase.STRING);
    return Stream.of(
        arguments(DataTypes.decimal(4, 2), new BigDecimal("100")),
        arguments(DataTypes.decimal(4, 2), new BigDecimal("1.234")),
        arguments(DataTypes.decimal(38, 0), new BigDecimal("1e999999999")),
        arguments(DataTypes.decimal(38, 0), new BigDecimal("1e-999999999")),
        arguments(DataTypes.of(KindCase.DATE), LocalDate.MAX),
        arguments(DataTypes.of(KindCase.TIMESTAMP), Instant.MIN),
        arguments(DataTypes.of(KindCase.YEAR_MONTH_INTERVAL), Period.ofDays(1)),
        arguments(DataTypes.of(KindCase.NULL), 1),
        arguments(DataTypes.map(text, text), Collections.singletonMap(null, "x")),
        arguments(DataTypes.struct(DataTypes.schema()), List.of(1)));
  }

  @ParameterizedTest
  @MethodSource
  void aValueThatDoesNotFitIsRefused(DataType type, Object value) {
    BatchWriter writer = new BatchWriter(DataTypes.schema(DataTypes.field("price", type)));

    assertThatThrownBy(() -> writer.addRow(new Object[] {value}))
        .isInstanceOf(ArrowException.class)
        .hasMessageContaining("price");
  }

  @Test
  void aBatchOfOtherTypesThanDeclaredIsRefused() {
    ByteString ints =
        new BatchWriter(DataTypes.schema(DataTypes.field("n", DataTypes.of(KindCase.INTEGER))))
            .toStream();
    DataType.Struct dates = DataTypes.schema(DataTypes.field("n", DataTypes.of(KindCase.DATE)));

    assertThatThrownBy(() -> Batch.decode(dates, ints)).hasMessageContaining("types");
  }
}
