package dev.kindling.transport;

import dev.kindling.arrow.Batch;
import dev.kindling.proto.Aggregate;
import dev.kindling.proto.Relation;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Addresses the rows of a checkpoint by position. Each row carries an id that ascends in the order
 * of the result: its partition in the upper bits, its place in that partition in the lower ones.
 */
final class RowNumbers {
  private static final String ID = "kindling_row_id";
  private static final int PLACE_BITS = 33;

  /** From the position of each partition's first row to that row's id. */
  private final TreeMap<Long, Long> firstIds = new TreeMap<>();

  private long count;

  /** Reads the result of {@link #countPartitions}. */
  RowNumbers(Result partitions) throws SparkException {
    Map<Long, Long> sizes = new TreeMap<>();
    for (Batch batch = partitions.next(); batch != null; batch = partitions.next()) {
      for (int row = 0; row < batch.rowCount(); row++) {
        sizes.put(number(batch, 0, row), number(batch, 1, row));
      }
    }
    for (Map.Entry<Long, Long> partition : sizes.entrySet()) {
      firstIds.put(count, partition.getKey() << PLACE_BITS);
      count += partition.getValue();
    }
  }

  private static long number(Batch batch, int column, int row) {
    return (Long) Objects.requireNonNull(batch.column(column).value(row));
  }

  long count() {
    return count;
  }

  static Relation withIds(Relation query) {
    return Plans.withColumn(query, ID, "monotonically_increasing_id()");
  }

  static Relation withoutIds(Relation numbered) {
    return Plans.withoutColumn(numbered, ID);
  }

  static Relation countPartitions(Relation numbered) {
    Relation.Builder counts = Relation.newBuilder();
    counts
        .getAggregateBuilder()
        .setInput(numbered)
        .setGroupType(Aggregate.GroupType.GROUP_TYPE_GROUPBY)
        .addGroupingExpressions(Plans.expression("shiftright(" + ID + ", " + PLACE_BITS + ")"))
        .addAggregateExpressions(Plans.expression("count(1)"));
    return counts.build();
  }

  /** The rows from position {@code start} up to, but without, {@code end}. */
  Relation between(Relation numbered, long start, long end) {
    Relation.Builder some = Relation.newBuilder();
    some.getFilterBuilder()
        .setInput(numbered)
        .setCondition(
            Plans.expression(ID + " >= " + idAt(start) + "L AND " + ID + " < " + idAt(end) + "L"));
    return some.build();
  }

  private long idAt(long position) {
    Map.Entry<Long, Long> partition = firstIds.floorEntry(position);
    return partition == null ? 0 : partition.getValue() + (position - partition.getKey());
  }
}
