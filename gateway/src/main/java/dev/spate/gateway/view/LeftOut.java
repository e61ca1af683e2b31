package dev.spate.gateway.view;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Counts and reports the records that views could not evaluate. Safe for any thread. */
final class LeftOut {
  private static final int REMEMBERED = 50_000;
  private static final int LINES_A_SECOND = 1000;

  private record Place(String view, int partition, long offset) {}

  private final Consumer<String> notices;

  /** Every consumer meets the same bad record, which is still one record. */
  private final Set<Place> recent = new LinkedHashSet<>();

  private final Map<String, Long> counts = new TreeMap<>();
  private long second;
  private int lines;

  LeftOut(Consumer<String> notices) {
    this.notices = notices;
  }

  synchronized void add(View view, int partition, long offset, String problem) {
    if (!recent.add(new Place(view.name(), partition, offset))) {
      return;
    }
    if (recent.size() > REMEMBERED) {
      Iterator<Place> oldest = recent.iterator();
      oldest.next();
      oldest.remove();
    }
    long count = counts.merge(view.name(), 1L, Long::sum);
    long now = Duration.ofNanos(System.nanoTime()).toSeconds();
    lines = now == second ? lines + 1 : 1;
    second = now;
    if (lines <= LINES_A_SECOND) {
      String place = "topic '" + view.source() + "', partition " + partition + ", offset " + offset;
      notices.accept(
          "view '" + view.name() + "' left out " + place + " (" + count + " so far): " + problem);
    }
  }

  synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }
}
