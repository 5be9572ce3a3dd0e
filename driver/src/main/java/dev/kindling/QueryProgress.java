package dev.kindling;

/** How far an execution has come. The totals grow as Spark plans further stages. */
public interface QueryProgress {
  int stages();

  int completedStages();

  long tasks();

  long completedTasks();

  long runningTasks();

  /** The bytes that tasks have read from their sources. */
  long bytesRead();
}
