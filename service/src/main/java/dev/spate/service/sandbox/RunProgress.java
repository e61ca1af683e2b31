package dev.spate.service.sandbox;

import dev.spate.generator.Run;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a run has come, or what it did.
 *
 * @param total the events that it will reach, if that is known
 * @param lagSeconds how far a live run is behind its schedule; at the end, the furthest that it was
 * @param faults by the key of each fault, the events that it has spoiled
 */
public record RunProgress(
    long events,
    long tableRows,
    @Nullable Long total,
    double seconds,
    double lagSeconds,
    Map<String, Long> faults)
    implements Serializable {
  static RunProgress of(Run.Status status, @Nullable Long total, Duration elapsed) {
    Map<String, Long> faults = new TreeMap<>();
    status.faults().forEach((fault, count) -> faults.put(fault.key(), count));
    return new RunProgress(
        status.events(),
        status.tableRows(),
        total,
        (double) elapsed.toMillis() / 1e3,
        (double) status.lag().toMillis() / 1e3,
        faults);
  }
}
