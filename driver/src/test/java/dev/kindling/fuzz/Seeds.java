package dev.kindling.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import com.google.protobuf.ByteString;
import dev.kindling.arrow.Batch;
import dev.kindling.arrow.BatchWriter;
import dev.kindling.arrow.CalendarInterval;
import dev.kindling.arrow.DataTypes;
import dev.kindling.proto.DataType;
import dev.kindling.proto.DataType.KindCase;
import io.airlift.compress.zstd.ZstdCompressor;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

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
        compressed(),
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

  /** A column of a hundred bytes, compressed with zstd, which our writer never does. */
  private static byte[] compressed() {
    byte[] values = "abracadabra".repeat(10).getBytes(UTF_8);
    ByteBuffer body =
        ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN).putLong(values.length);
    new ZstdCompressor().compress(ByteBuffer.wrap(values), body);

    FlatBufferBuilder out = new FlatBufferBuilder();
    RecordBatch.startNodesVector(out, 1);
    FieldNode.createFieldNode(out, 100, 0);
    int nodes = out.endVector();
    RecordBatch.startBuffersVector(out, 2);
    Buffer.createBuffer(out, 0, body.position());
    Buffer.createBuffer(out, 0, 0);
    int buffers = out.endVector();
    int zstd = BodyCompression.createBodyCompression(out, CompressionType.ZSTD, (byte) 0);
    int batch = RecordBatch.createRecordBatch(out, 100, nodes, buffers, zstd, 0);
    out.finishSizePrefixed(
        Message.createMessage(
            out, MetadataVersion.V5, MessageHeader.RecordBatch, batch, body.position(), 0));

    return Batch.decode(ByteString.copyFrom(stream(DataTypes.of(KindCase.BYTE), null)))
        .schemaMessage()
        .concat(ByteString.fromHex("ffffffff"))
        .concat(ByteString.copyFrom(out.sizedByteArray()))
        .concat(ByteString.copyFrom(body.flip()))
        .toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
