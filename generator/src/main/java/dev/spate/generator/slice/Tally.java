package dev.spate.generator.slice;

import dev.spate.generator.Fault;
import dev.spate.generator.Summary;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** What some slices held: events before faults, rows of tables, and the events each fault hit. */
public record Tally(long events, long tableRows, Map<Fault, Long> faults) implements Serializable {
  public static final Tally NONE = new Tally(0, 0, Map.of());

  public Tally plus(Tally other) {
    Map<Fault, Long> sums = new TreeMap<>(faults);
    other.faults.forEach((fault, count) -> sums.merge(fault, count, Long::sum));
    return new Tally(events + other.events, tableRows + other.tableRows, sums);
  }

  public Summary summary(long delivered, Duration elapsed, boolean cutShort) {
    return new Summary(events, tableRows, delivered, faults, elapsed, Duration.ZERO, cutShort);
  }
}
