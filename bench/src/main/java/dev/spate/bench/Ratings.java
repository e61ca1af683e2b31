package dev.spate.bench;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.spate.generator.SpateException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The right answers about view events, from the template by way of Jackson and plain Java. */
final class Ratings {
  /** Sums of whole ratings are exact, and one event in ten million moves an average far more. */
  private static final double TOLERANCE = 1e-12;

  @JsonIgnoreProperties(ignoreUnknown = true)
  private record View(String content, int rating) {}

  private final Map<String, LongSummaryStatistics> byShow = new TreeMap<>();

  /** Of the first {@code count} view events. */
  Ratings(long count) {
    ObjectReader reader = new ObjectMapper().readerFor(View.class);
    MemorySink.forEach(
        Workloads.views(),
        count,
        (key, value) -> {
          try {
            View view = reader.readValue(value);
            byShow
                .computeIfAbsent(view.content(), show -> new LongSummaryStatistics())
                .accept(view.rating());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  void requireAverages(Map<String, Double> answer, String who) {
    if (!answer.keySet().equals(byShow.keySet())) {
      throw new SpateException(
          who + " gave the shows " + answer.keySet() + ", not " + byShow.keySet());
    }
    answer.forEach(
        (show, average) -> {
          double right = Objects.requireNonNull(byShow.get(show)).getAverage();
          if (!(Math.abs(average - right) <= TOLERANCE)) {
            throw new SpateException(
                who + " gave " + show + " an average of " + average + ", not " + right);
          }
        });
  }
}
