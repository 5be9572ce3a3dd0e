package dev.kindling.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindling.proto.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Reads and writes plain values with Arrow's own library. */
final class Oracle {
  private Oracle() {}

  static Field field(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.nullable(type), List.of(children));
  }

  /** The fields that Spark would send, with 64-bit offsets if {@code large}. */
  static List<Field> fields(DataType.Struct schema, boolean large) {
    return schema.getFieldsList().stream()
        .map(field -> field(field.getName(), field.getDataType(), large))
        .toList();
  }

  private static Field field(String name, DataType type, boolean large) {
    return switch (type.getKindCase()) {
      case ARRAY ->
          field(
              name,
              new ArrowType.List(),
              field("element", type.getArray().getElementType(), large));
      case MAP -> {
        Field key = Field.notNullable("key", simple(type.getMap().getKeyType(), large));
        Field value = field("value", type.getMap().getValueType(), large);
        FieldType entry = FieldType.notNullable(new ArrowType.Struct());
        yield field(
            name, new ArrowType.Map(false), new Field("entries", entry, List.of(key, value)));
      }
      case STRUCT ->
          field(
              name, new ArrowType.Struct(), fields(type.getStruct(), large).toArray(Field[]::new));
      default -> field(name, simple(type, large));
    };
  }

  private static ArrowType simple(DataType type, boolean large) {
    return switch (type.getKindCase()) {
      case NULL -> new ArrowType.Null();
      case BOOLEAN -> new ArrowType.Bool();
      case BYTE -> new ArrowType.Int(8, true);
      case SHORT -> new ArrowType.Int(16, true);
      case INTEGER -> new ArrowType.Int(32, true);
      case LONG -> new ArrowType.Int(64, true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case DECIMAL ->
          new ArrowType.Decimal(
              type.getDecimal().getPrecision(), type.getDecimal().getScale(), 128);
      case STRING -> large ? new ArrowType.LargeUtf8() : new ArrowType.Utf8();
      case BINARY -> large ? new ArrowType.LargeBinary() : new ArrowType.Binary();
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
      case TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      case TIME -> new ArrowType.Time(TimeUnit.NANOSECOND, 64);
      case YEAR_MONTH_INTERVAL -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
      case DAY_TIME_INTERVAL -> new ArrowType.Duration(TimeUnit.MICROSECOND);
      default -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
    };
  }

  /** A stream of {@code batches} batches, each of which holds the rows. */
  static byte[] write(List<Field> fields, List<List<Object>> rows, CodecType codec, int batches)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot root = VectorSchemaRoot.create(new Schema(fields), allocator);
        ArrowStreamWriter writer =
            new ArrowStreamWriter(
                root,
                null,
                Channels.newChannel(bytes),
                IpcOption.DEFAULT,
                codec == CodecType.NO_COMPRESSION
                    ? NoCompressionCodec.Factory.INSTANCE
                    : CommonsCompressionFactory.INSTANCE,
                codec)) {
      writer.start();
      for (int batch = 0; batch < batches; batch++) {
        root.allocateNew();
        for (int row = 0; row < rows.size(); row++) {
          setAll(root.getFieldVectors(), row, rows.get(row));
        }
        root.setRowCount(rows.size());
        writer.writeBatch();
      }
    }
    return bytes.toByteArray();
  }

  private static void setAll(List<FieldVector> vectors, int row, List<?> values) {
    for (int i = 0; i < vectors.size(); i++) {
      if (values.get(i) != null) {
        set(vectors.get(i), row, values.get(i));
      }
    }
  }

  private static void set(FieldVector vector, int row, Object value) {
    if (vector instanceof ListVector lists) {
      List<?> elements =
          value instanceof Map<?, ?> map
              ? map.entrySet().stream().map(e -> Arrays.asList(e.getKey(), e.getValue())).toList()
              : (List<?>) value;
      int start = lists.startNewValue(row);
      for (int i = 0; i < elements.size(); i++) {
        setAll(List.of(lists.getDataVector()), start + i, elements.subList(i, i + 1));
      }
      lists.endValue(row, elements.size());
    } else if (vector instanceof StructVector structs) {
      structs.setIndexDefined(row);
      setAll(structs.getChildrenFromFields(), row, (List<?>) value);
    } else if (vector instanceof VariableWidthFieldVector bytes) {
      bytes.setSafe(row, value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value);
    } else if (vector instanceof BitVector bits) {
      bits.setSafe(row, (Boolean) value ? 1 : 0);
    } else if (vector instanceof DecimalVector decimals) {
      decimals.setSafe(row, (BigDecimal) value);
    } else if (vector instanceof FloatingPointVector floats) {
      floats.setSafeWithPossibleTruncate(row, ((Number) value).doubleValue());
    } else if (value instanceof CalendarInterval interval) {
      ((IntervalMonthDayNanoVector) vector)
          .setSafe(row, interval.months(), interval.days(), interval.micros() * 1000);
    } else {
      BaseFixedWidthVector counts = (BaseFixedWidthVector) vector;
      int width = counts.getTypeWidth();
      counts.setIndexDefined(row);
      byte[] count =
          ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(count(value)).array();
      counts.getDataBuffer().setBytes((long) row * width, count, 0, width);
    }
  }

  private static long count(Object value) {
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof LocalTime time) {
      return time.toNanoOfDay();
    }
    if (value instanceof Period period) {
      return period.toTotalMonths();
    }
    if (value instanceof LocalDateTime wallClock) {
      return count(wallClock.toInstant(ZoneOffset.UTC));
    }
    if (value instanceof Instant instant) {
      return count(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()));
    }
    if (value instanceof Duration duration) {
      return duration.getSeconds() * 1_000_000 + duration.getNano() / 1000;
    }
    return ((Number) value).longValue();
  }

  /** The fields and the values of a stream of one batch, as Arrow shows them. */
  static List<Object> read(byte[] stream) throws IOException {
    try (BufferAllocator allocator = new RootAllocator();
        ArrowStreamReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      assertThat(reader.loadNextBatch()).isTrue();
      List<Object> contents = new ArrayList<>(root.getSchema().getFields());
      root.getFieldVectors().forEach(vector -> contents.add(values(vector, 0, root.getRowCount())));
      assertThat(reader.loadNextBatch()).isFalse();
      return contents;
    }
  }

  private static List<Object> values(FieldVector vector, int start, int end) {
    return IntStream.range(start, end).mapToObj(row -> value(vector, row)).toList();
  }

  private static Object value(FieldVector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    if (vector instanceof ListVector lists) {
      return values(
          lists.getDataVector(), lists.getElementStartIndex(row), lists.getElementEndIndex(row));
    }
    if (vector instanceof StructVector structs) {
      return structs.getChildrenFromFields().stream().map(child -> value(child, row)).toList();
    }
    // Arrow's own objects for these overflow at the extremes.
    return vector instanceof TimeStampVector || vector instanceof DurationVector
        ? vector.getDataBuffer().getLong(row * 8L)
        : RandomTable.comparable(vector.getObject(row));
  }
}
