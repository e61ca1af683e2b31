package dev.spate.generator;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a run did.
 *
 * @param events the events that it covered, before faults and without table rows
 * @param tableRows the rows of tables that it sent first
 * @param delivered the records that the sink confirmed: rows and events, plus duplicates, less
 *     drops
 * @param faults how many events each of the template's faults spoiled
 * @param lag for a live run, the furthest that it fell behind its schedule
 * @param cutShort whether it ended before its count, its span or the events of its duration did
 */
public record Summary(
    long events,
    long tableRows,
    long delivered,
    Map<Fault, Long> faults,
    Duration elapsed,
    Duration lag,
    boolean cutShort) {
  public Summary {
    faults = Collections.unmodifiableMap(new TreeMap<>(faults));
  }
}
