package dev.kindling.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What other Arrow libraries write, but Spark does not. */
class ForeignStreamTest {
  static Stream<Arguments> converted() {
    return Stream.of(
        arguments(new ArrowType.Int(8, false), 255, (short) 255),
        arguments(new ArrowType.Int(16, false), 65_535, 65_535),
        arguments(new ArrowType.Int(32, false), -1, 4_294_967_295L),
        arguments(new ArrowType.Int(64, false), Long.MAX_VALUE, Long.MAX_VALUE),
        arguments(
            new ArrowType.Date(DateUnit.MILLISECOND), -86_400_000, LocalDate.of(1969, 12, 31)),
        arguments(new ArrowType.Time(TimeUnit.SECOND, 32), 61, LocalTime.of(0, 1, 1)),
        arguments(new ArrowType.Time(TimeUnit.MICROSECOND, 64), 7, LocalTime.ofNanoOfDay(7000)),
        arguments(new ArrowType.Duration(TimeUnit.SECOND), -5, Duration.ofSeconds(-5)),
        arguments(
            new ArrowType.Timestamp(TimeUnit.MILLISECOND, "Asia/Tokyo"),
            -1,
            Instant.ofEpochMilli(-1)),
        arguments(
            new ArrowType.Timestamp(TimeUnit.NANOSECOND, null),
            3000,
            LocalDateTime.of(1970, 1, 1, 0, 0, 0, 3000)));
  }

  @ParameterizedTest
  @MethodSource
  void converted(ArrowType type, Number stored, Object expected) throws IOException {
    Column column = reader(type, stored, CodecType.NO_COMPRESSION).next().column(0);

    assertThat(column.value(0)).isEqualTo(expected);
    assertThat(column.value(1)).isNull();
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments(new ArrowType.Int(64, false), -1, "beyond the range"),
        arguments(new ArrowType.Timestamp(TimeUnit.NANOSECOND, null), 1, "microsecond"),
        arguments(new ArrowType.Timestamp(TimeUnit.SECOND, null), Long.MAX_VALUE, "overflow"),
        arguments(new ArrowType.Time(TimeUnit.SECOND, 32), 86_400, "beyond the range"),
        arguments(new ArrowType.FloatingPoint(FloatingPointPrecision.HALF), null, "Float16"),
        arguments(new ArrowType.Decimal(50, 2, 256), null, "Decimal256(50, 2)"),
        arguments(new ArrowType.Interval(IntervalUnit.DAY_TIME), null, "DAY_TIME"),
        arguments(new ArrowType.FixedSizeBinary(3), null, "FixedSizeBinary"));
  }

  @ParameterizedTest
  @MethodSource
  void refused(ArrowType type, Number stored, String reason) {
    assertThatThrownBy(() -> reader(type, stored, CodecType.NO_COMPRESSION).next())
        .isInstanceOf(ArrowException.class)
        .hasMessageContainingAll("price", reason);
  }

  @Test
  void aDictionaryIsRefusedByName() throws IOException {
    FieldType encoded =
        new FieldType(true, new ArrowType.Utf8(), new DictionaryEncoding(0, false, null));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    MessageSerializer.serialize(
        new WriteChannel(Channels.newChannel(stream)),
        new Schema(List.of(new Field("colour", encoded, null))));

    assertThatThrownBy(() -> new ArrowStreamReader(new ByteArrayInputStream(stream.toByteArray())))
        .hasMessageContainingAll("colour", "Dictionary");
  }

  @Test
  void lz4IsRefusedByName() {
    assertThatThrownBy(() -> reader(new ArrowType.Int(32, true), 1, CodecType.LZ4_FRAME).next())
        .isInstanceOf(ArrowException.class)
        .hasMessageContaining("lz4");
  }

  @ParameterizedTest
  @CsvSource({"'',empty", "'id,name,price',stream format", "PAR1,stream format"})
  void otherInputIsRefused(String content, String reason) {
    assertThatThrownBy(
            () -> new ArrowStreamReader(new ByteArrayInputStream(content.getBytes(UTF_8))))
        .isInstanceOf(ArrowException.class)
        .hasMessageContaining(reason);
  }

  private static ArrowStreamReader reader(ArrowType type, Number stored, CodecType codec)
      throws IOException {
    List<List<Object>> rows =
        List.of(Collections.singletonList(stored), Collections.singletonList(null));
    byte[] stream = Oracle.write(List.of(Oracle.field("price", type)), rows, codec, 1);
    return new ArrowStreamReader(new ByteArrayInputStream(stream));
  }
}
