package dev.kindling.arrow;

import static dev.kindling.arrow.RandomTable.comparable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;

/** Our readers and our writer agree with Arrow's, on random tables of every type. */
@PropertyDefaults(tries = 200)
class ArrowPropertiesTest {
  @Property(seed = "1")
  void readsWhatArrowWrites(@ForAll long seed, @ForAll boolean large, @ForAll boolean zstd)
      throws IOException {
    RandomTable table = RandomTable.of(seed);
    byte[] stream = byArrow(table, large, zstd ? CodecType.ZSTD : CodecType.NO_COMPRESSION, 1);

    Batch batch = Batch.decode(table.schema(), ByteString.copyFrom(stream));

    assertThat(rows(batch, table)).isEqualTo(comparable(table.rows()));
  }

  @Property(seed = "2", tries = 50)
  void readsSlicesAndRopes(@ForAll long seed) throws IOException {
    RandomTable table = RandomTable.of(seed);
    ByteString stream = ByteString.copyFrom(byArrow(table, false, CodecType.NO_COMPRESSION, 1));
    int cut = Math.floorMod(seed, stream.size());
    byte[] padded = ByteString.copyFromUtf8("odd").concat(stream).toByteArray();

    for (ByteString bytes :
        List.of(
            stream.substring(0, cut).concat(stream.substring(cut)),
            UnsafeByteOperations.unsafeWrap(padded, 3, stream.size()))) {
      assertThat(rows(Batch.decode(bytes), table)).isEqualTo(comparable(table.rows()));
    }
  }

  @Property(seed = "3")
  void writesWhatArrowWrites(@ForAll long seed) throws IOException {
    RandomTable table = RandomTable.of(seed);
    BatchWriter writer = new BatchWriter(table.schema());
    table.rows().forEach(row -> writer.addRow(row.toArray()));

    assertThat(Oracle.read(writer.toStream().toByteArray()))
        .isEqualTo(Oracle.read(byArrow(table, false, CodecType.NO_COMPRESSION, 1)));
  }

  @Property(seed = "4", tries = 100)
  void joinsTheBatchesOfAForeignStream(@ForAll long seed, @ForAll boolean large)
      throws IOException {
    RandomTable table = RandomTable.of(seed);
    int batches = Math.floorMod(seed, 4);
    ArrowStreamReader reader =
        new ArrowStreamReader(
            new ByteArrayInputStream(byArrow(table, large, CodecType.NO_COMPRESSION, batches)));

    BatchWriter writer = new BatchWriter(reader.schema());
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.rowCount(); row++) {
        writer.addRow(batch, row);
      }
    }

    assertThat(reader.schema()).isEqualTo(table.schema());
    assertThat(rows(Batch.decode(writer.toStream()), table))
        .isEqualTo(
            comparable(
                Collections.nCopies(batches, table.rows()).stream()
                    .flatMap(List::stream)
                    .toList()));
  }

  @Property(seed = "5", tries = 50)
  void refusesAStreamThatWasCutShort(@ForAll long seed) throws IOException {
    RandomTable table = RandomTable.of(seed);
    byte[] stream = byArrow(table, false, CodecType.NO_COMPRESSION, 1);
    int cut = Math.floorMod(seed, stream.length - BatchWriter.END_OF_STREAM.size());

    assertThatThrownBy(() -> Batch.decode(ByteString.copyFrom(stream, 0, cut)))
        .isInstanceOf(ArrowException.class)
        .hasMessageContaining("damaged");
  }

  private static byte[] byArrow(RandomTable table, boolean large, CodecType codec, int batches)
      throws IOException {
    return Oracle.write(Oracle.fields(table.schema(), large), table.rows(), codec, batches);
  }

  private static Object rows(Batch batch, RandomTable table) {
    return comparable(
        IntStream.range(0, batch.rowCount())
            .mapToObj(
                row ->
                    IntStream.range(0, table.schema().getFieldsCount())
                        .mapToObj(column -> batch.column(column).value(row))
                        .toList())
            .toList());
  }
}
