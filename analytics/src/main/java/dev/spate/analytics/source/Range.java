package dev.spate.analytics.source;

import java.io.Serializable;
import java.util.List;

/** The offsets of one partition from {@code from} up to but excluding {@code until}. */
record Range(int partition, long from, long until) implements Serializable {
  static long total(List<Range> ranges) {
    return ranges.stream().mapToLong(Range::size).sum();
  }

  long size() {
    return until > from ? until - from : 0;
  }

  Range within(long lowest, long beyond) {
    return new Range(partition, Math.max(from, lowest), Math.min(until, beyond));
  }
}
