package dev.kindling.arrow;

import com.google.protobuf.ByteString;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.KindCase;
import dev.kindling.proto.DataType.StructField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random schema of every type that Arrow carries, with rows of plain values and their extremes.
 */
record RandomTable(DataType.Struct schema, List<List<Object>> rows) {
  private static final KindCase[] SIMPLE = {
    KindCase.NULL,
    KindCase.BOOLEAN,
    KindCase.BYTE,
    KindCase.SHORT,
    KindCase.INTEGER,
    KindCase.LONG,
    KindCase.FLOAT,
    KindCase.DOUBLE,
    KindCase.STRING,
    KindCase.BINARY,
    KindCase.DATE,
    KindCase.TIMESTAMP,
    KindCase.TIMESTAMP_NTZ,
    KindCase.TIME,
    KindCase.YEAR_MONTH_INTERVAL,
    KindCase.DAY_TIME_INTERVAL,
    KindCase.CALENDAR_INTERVAL
  };

  static RandomTable of(long seed) {
    Random random = new Random(seed);
    DataType.Struct schema = fields(random, 3);
    return new RandomTable(
        schema, Stream.generate(() -> row(random, schema)).limit(random.nextInt(40)).toList());
  }

  /** A form of a plain value that {@code equals} can compare, and that minds a map's order. */
  static Object comparable(Object value) {
    if (value instanceof byte[] bytes) {
      return ByteString.copyFrom(bytes);
    }
    if (value instanceof CalendarInterval interval) {
      return List.of(interval.months(), interval.days(), interval.micros());
    }
    if (value instanceof Map<?, ?> map) {
      return comparable(
          map.entrySet().stream().map(e -> Arrays.asList(e.getKey(), e.getValue())).toList());
    }
    return value instanceof List<?> list
        ? list.stream().map(RandomTable::comparable).toList()
        : value;
  }

  private static DataType.Struct fields(Random random, int depth) {
    return DataTypes.schema(
        IntStream.rangeClosed(0, random.nextInt(4))
            .mapToObj(i -> DataTypes.field("é" + i, type(random, depth)))
            .toArray(StructField[]::new));
  }

  private static DataType type(Random random, int depth) {
    int precision = 1 + random.nextInt(38);
    return switch (random.nextInt(depth == 0 ? 3 : 0, 12)) {
      case 0 -> DataTypes.array(type(random, depth - 1));
      case 1 -> DataTypes.map(DataTypes.of(KindCase.STRING), type(random, depth - 1));
      case 2 -> DataTypes.struct(fields(random, depth - 1));
      case 3 -> DataTypes.decimal(precision, random.nextInt(precision + 1));
      default -> DataTypes.of(SIMPLE[random.nextInt(SIMPLE.length)]);
    };
  }

  private static List<Object> row(Random random, DataType.Struct schema) {
    return schema.getFieldsList().stream().map(f -> value(random, f.getDataType())).toList();
  }

  private static Object value(Random random, DataType type) {
    if (type.hasNull() || random.nextInt(8) == 0) {
      return null;
    }
    long bits =
        switch (random.nextInt(8)) {
          case 0 -> Long.MIN_VALUE;
          case 1 -> Long.MAX_VALUE;
          default -> random.nextLong() >> random.nextInt(64);
        };
    Instant instant = Instant.EPOCH.plus(bits, ChronoUnit.MICROS);
    return switch (type.getKindCase()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case INTEGER -> (int) bits;
      case LONG -> bits;
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case DECIMAL -> decimal(random, type.getDecimal());
      case STRING -> text(random);
      case BINARY -> text(random).getBytes(StandardCharsets.UTF_16);
      case DATE -> LocalDate.ofEpochDay(bits >> 32);
      case TIMESTAMP -> instant;
      case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      case TIME -> LocalTime.ofInstant(instant, ZoneOffset.UTC);
      case YEAR_MONTH_INTERVAL -> Period.ofMonths((int) bits).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(bits, ChronoUnit.MICROS);
      case CALENDAR_INTERVAL -> new CalendarInterval(random.nextInt(), (int) bits, bits / 1000);
      case ARRAY ->
          Stream.generate(() -> value(random, type.getArray().getElementType()))
              .limit(random.nextInt(5))
              .toList();
      case MAP -> map(random, type.getMap().getValueType());
      default -> row(random, type.getStruct());
    };
  }

  private static BigDecimal decimal(Random random, DataType.Decimal type) {
    BigInteger unscaled =
        new BigInteger(random.nextInt(140), random).mod(BigInteger.TEN.pow(type.getPrecision()));
    return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.getScale());
  }

  private static Map<Object, Object> map(Random random, DataType valueType) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      map.put(text(random), value(random, valueType));
    }
    return map;
  }

  private static String text(Random random) {
    String[] letters = {"a", "\0", "ß", "語", "😀", "\""};
    return random
        .ints(random.nextInt(12), 0, letters.length)
        .mapToObj(i -> letters[i])
        .collect(Collectors.joining());
  }
}
