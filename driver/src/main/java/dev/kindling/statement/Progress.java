package dev.kindling.statement;

import dev.kindling.QueryProgress;
import dev.kindling.proto.ExecutePlanResponse.ExecutionProgress;
import dev.kindling.proto.ExecutePlanResponse.ExecutionProgress.StageInfo;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of Spark's progress reports, summed over its stages. */
public final class Progress implements QueryProgress {
  private static final Logger LOG = LoggerFactory.getLogger(Progress.class);

  private final ExecutionProgress report;

  private Progress(ExecutionProgress report) {
    this.report = report;
  }

  /** A faulty listener must not fail a statement, least of all a write that then goes on. */
  static Consumer<ExecutionProgress> reportTo(Consumer<QueryProgress> listener) {
    return report -> {
      try {
        listener.accept(new Progress(report));
      } catch (RuntimeException e) {
        LOG.warn("A progress listener failed", e);
      }
    };
  }

  private long sum(ToLongFunction<StageInfo> figure) {
    return report.getStagesList().stream().mapToLong(figure).sum();
  }

  @Override
  public int stages() {
    return report.getStagesCount();
  }

  @Override
  public int completedStages() {
    return (int) sum(stage -> stage.getDone() ? 1 : 0);
  }

  @Override
  public long tasks() {
    return sum(StageInfo::getNumTasks);
  }

  @Override
  public long completedTasks() {
    return sum(StageInfo::getNumCompletedTasks);
  }

  @Override
  public long runningTasks() {
    return report.getNumInflightTasks();
  }

  @Override
  public long bytesRead() {
    return sum(StageInfo::getInputBytesRead);
  }

  @Override
  public String toString() {
    return completedTasks()
        + "/"
        + tasks()
        + " tasks, "
        + completedStages()
        + "/"
        + stages()
        + " stages";
  }
}
