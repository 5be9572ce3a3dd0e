package dev.kindling.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindling.arrow.BatchWriter;
import dev.kindling.arrow.CalendarInterval;
import dev.kindling.arrow.DataTypes;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.KindCase;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Small sound inputs of each format. */
final class Seeds {
  /** With {@link #VARIANT_VALUE}: {@code {"a":[7,1.5,"hi"],"b":null}}. */
  private static final String VARIANT_METADATA = "01020001026162";

  private static final String VARIANT_VALUE = "0202000100111203030002080b0c0720010f00000009686900";

  private Seeds() {}

  static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }

  static byte[] variant() {
    return hex("07" + VARIANT_METADATA + VARIANT_VALUE);
  }

  static List<byte[]> arrowStreams() {
    DataType text = DataTypes.of(KindCase.STRING);
    DataType pair =
        DataTypes.struct(
            DataTypes.schema(
                DataTypes.field("a", DataTypes.of(KindCase.SHORT)),
                DataTypes.field("b", DataTypes.of(KindCase.NULL))));
    return List.of(
        stream(DataTypes.of(KindCase.BOOLEAN), true),
        stream(DataTypes.of(KindCase.DOUBLE), 0.5),
        stream(DataTypes.decimal(20, 2), BigDecimal.TEN),
        stream(DataTypes.of(KindCase.DATE), LocalDate.EPOCH),
        stream(DataTypes.of(KindCase.TIME), LocalTime.NOON),
        stream(DataTypes.of(KindCase.TIMESTAMP), Instant.EPOCH),
        stream(DataTypes.of(KindCase.DAY_TIME_INTERVAL), Duration.ofDays(1)),
        stream(DataTypes.of(KindCase.CALENDAR_INTERVAL), new CalendarInterval(1, 2, 3)),
        stream(DataTypes.array(pair), List.of(Arrays.asList((short) 1, null))),
        stream(DataTypes.map(text, DataTypes.of(KindCase.BINARY)), Map.of("key", new byte[3])),
        stream(DataTypes.of(KindCase.VARIANT), List.of(hex(VARIANT_VALUE), hex(VARIANT_METADATA))));
  }

  private static byte[] stream(DataType type, Object value) {
    BatchWriter writer = new BatchWriter(DataTypes.schema(DataTypes.field("c", type)));
    writer.addRow(new Object[] {value});
    writer.addRow(new Object[] {null});
    return writer.toStream().toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
