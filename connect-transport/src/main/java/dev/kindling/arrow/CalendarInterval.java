package dev.kindling.arrow;

/** A value of Spark's legacy interval type, whose three parts do not convert to each other. */
public final class CalendarInterval {
  private final int months;
  private final int days;
  private final long micros;

  public CalendarInterval(int months, int days, long micros) {
    this.months = months;
    this.days = days;
    this.micros = micros;
  }

  public int months() {
    return months;
  }

  public int days() {
    return days;
  }

  public long micros() {
    return micros;
  }
}
