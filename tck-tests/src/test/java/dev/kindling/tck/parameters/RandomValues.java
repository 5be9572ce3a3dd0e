package dev.kindling.tck.parameters;

import static java.time.temporal.ChronoUnit.MICROS;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded values of every type, with the edges at which drivers and servers go wrong. */
public final class RandomValues {
  /** A Spark type, and a source of values that read back as their own class. */
  public record SparkType(String sql, Supplier<Object> values) {}

  private static final String[] FRAGMENTS = {
    "'",
    "''",
    "\\",
    "\"",
    "`",
    "?",
    ":_p1",
    "${env:HOME}",
    "{t '01:02:03'}",
    "--",
    "/*",
    "\0",
    "\n",
    "\\n",
    "\\u0041",
    "%",
    " ",
    "é",
    "😀",
    "a"
  };

  private final Random random;

  public RandomValues(long seed) {
    random = new Random(seed);
  }

  public List<SparkType> scalars() {
    return List.of(
        new SparkType("BOOLEAN", random::nextBoolean),
        new SparkType("TINYINT", () -> pick((byte) random.nextInt(), Byte.MIN_VALUE)),
        new SparkType("SMALLINT", () -> pick((short) random.nextInt(), Short.MIN_VALUE)),
        new SparkType("INT", () -> pick(random.nextInt(), Integer.MIN_VALUE, 0)),
        new SparkType("BIGINT", () -> pick(random.nextLong(), Long.MIN_VALUE, Long.MAX_VALUE)),
        new SparkType("FLOAT", this::anyFloat),
        new SparkType("DOUBLE", this::anyDouble),
        new SparkType("DECIMAL(38,0)", () -> decimal(0)),
        new SparkType("DECIMAL(38,12)", () -> decimal(12)),
        new SparkType("DECIMAL(38,38)", () -> decimal(38)),
        new SparkType("STRING", this::text),
        new SparkType("BINARY", this::bytes),
        new SparkType("DATE", this::date),
        new SparkType("TIMESTAMP", this::instant),
        new SparkType("TIMESTAMP_NTZ", this::wallClock),
        new SparkType(
            "INTERVAL YEAR TO MONTH", () -> Period.ofMonths(random.nextInt()).normalized()),
        new SparkType("INTERVAL DAY TO SECOND", () -> Duration.of(random.nextLong(), MICROS)));
  }

  /** Null one time in six. */
  public Object orNull(SparkType type) {
    return random.nextInt(6) == 0 ? null : type.values.get();
  }

  public List<Object> list(SparkType type) {
    return Stream.generate(() -> orNull(type)).limit(random.nextInt(4)).toList();
  }

  private Object pick(Object usual, Object... edges) {
    return random.nextBoolean() ? usual : edges[random.nextInt(edges.length)];
  }

  private Object anyFloat() {
    return pick(
        Float.intBitsToFloat(random.nextInt()), Float.NaN, -0f, Float.MIN_VALUE, Float.MAX_VALUE);
  }

  private Object anyDouble() {
    return pick(
        Double.longBitsToDouble(random.nextLong()),
        Double.NaN,
        Double.NEGATIVE_INFINITY,
        -0d,
        Double.MIN_VALUE,
        -Double.MAX_VALUE);
  }

  private BigDecimal decimal(int scale) {
    BigInteger digits = new BigInteger(random.nextInt(126), random);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
  }

  private String text() {
    return random
        .ints(random.nextInt(6), 0, FRAGMENTS.length)
        .mapToObj(i -> FRAGMENTS[i])
        .collect(Collectors.joining());
  }

  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(5)];
    random.nextBytes(bytes);
    return bytes;
  }

  private Object date() {
    return pick(
        LocalDate.ofEpochDay(random.nextInt(-719_162, 2_932_896)),
        LocalDate.of(1582, 10, 7),
        LocalDate.of(-44, 3, 15),
        LocalDate.of(0, 2, 29),
        LocalDate.of(12_345, 1, 1));
  }

  /** The edges lie in the hours that Sydney and Berlin go through twice. */
  private Object instant() {
    return pick(
        Instant.EPOCH.plus(random.nextLong() / 150, MICROS),
        Instant.parse("2024-04-06T16:30:00.654321Z"),
        Instant.parse("2023-10-29T01:30:00Z"),
        Instant.parse("2023-10-29T00:30:00Z"));
  }

  /** The first edge is in an hour that Berlin skipped. */
  private Object wallClock() {
    return pick(
        ((LocalDate) date()).atTime(LocalTime.MIN.plus(random.nextLong(86_400_000_000L), MICROS)),
        LocalDateTime.of(2023, 3, 26, 2, 15),
        LocalDateTime.of(1, 1, 1, 0, 0));
  }
}
