package dev.kindling.transport;

import com.google.protobuf.ByteString;
import dev.kindling.arrow.ArrowException;
import dev.kindling.arrow.Batch;
import dev.kindling.proto.DataType;
import dev.kindling.proto.ExecutePlanResponse.ArrowBatch;
import dev.kindling.transport.SparkException.Kind;
import org.jspecify.annotations.Nullable;

/** Joins chunks into batches, and checks that no row is missing, repeated or out of place. */
final class BatchAssembler {
  private ByteString joined = ByteString.EMPTY;
  private long chunks;
  private long rows;
  private long bytes;

  /** Returns the batch that {@code part} completes, if it does. */
  @Nullable Batch add(ArrowBatch part, DataType.Struct schema) throws SparkException {
    if (part.hasStartOffset() && part.getStartOffset() != rows) {
      throw damaged("a batch starts at row " + part.getStartOffset() + " instead of " + rows);
    }
    if (part.getChunkIndex() != chunks) {
      throw damaged("chunk " + part.getChunkIndex() + " of a batch came instead of " + chunks);
    }
    if (part.getData().size() > Integer.MAX_VALUE - 8 - joined.size()) {
      throw tooLarge("is over 2 GiB");
    }
    bytes += part.getData().size();
    joined = joined.concat(part.getData());
    if (++chunks < part.getNumChunksInBatch()) {
      return null;
    }
    Batch batch = decode(schema);
    if (batch.rowCount() != part.getRowCount()) {
      throw damaged("a batch has " + batch.rowCount() + " rows instead of " + part.getRowCount());
    }
    rows += batch.rowCount();
    return batch;
  }

  private Batch decode(DataType.Struct schema) throws SparkException {
    try {
      return Batch.decode(schema, joined);
    } catch (ArrowException e) {
      throw new SparkException(Kind.DAMAGED, "The result cannot be read: " + e.getMessage(), e);
    } catch (OutOfMemoryError e) { // One large array, so the JVM is otherwise well.
      throw tooLarge("of " + joined.size() + " bytes does not fit in the heap");
    } finally {
      joined = ByteString.EMPTY;
      chunks = 0;
    }
  }

  long bytes() {
    return bytes;
  }

  void requireWhole() throws SparkException {
    if (chunks != 0) {
      throw damaged("it ends in the middle of a batch");
    }
  }

  static SparkException damaged(String problem) {
    return new SparkException(Kind.DAMAGED, "The result is damaged: " + problem + ".");
  }

  private static SparkException tooLarge(String problem) {
    return new SparkException(
        Kind.TOO_LARGE,
        "A batch " + problem + ": lower spark.sql.execution.arrow.maxRecordsPerBatch.");
  }
}
