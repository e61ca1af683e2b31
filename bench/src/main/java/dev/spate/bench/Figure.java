package dev.spate.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the results.
 *
 * @param id names the same measurement in every release, as {@code suite.what}
 * @param target holds for the ratio if there is a baseline, and otherwise for the median
 */
record Figure(
    String id,
    String title,
    Unit unit,
    List<Double> samples,
    @Nullable Baseline baseline,
    @Nullable Target target) {
  Figure {
    samples = List.copyOf(samples);
  }

  enum Unit {
    EVENTS_PER_SECOND,
    MILLISECONDS,
    BYTES,
    MEBIBYTES,
    PERCENT,
    COUNT
  }

  record Baseline(String name, List<Double> samples) {
    Baseline {
      samples = List.copyOf(samples);
    }
  }

  record Target(boolean atLeast, double bound) {}

  static Figure of(String id, String title, Unit unit, List<Double> samples) {
    return new Figure(id, title, unit, samples, null, null);
  }

  Figure against(String name, List<Double> theirSamples) {
    return new Figure(id, title, unit, samples, new Baseline(name, theirSamples), target);
  }

  Figure atLeast(double bound) {
    return new Figure(id, title, unit, samples, baseline, new Target(true, bound));
  }

  Figure atMost(double bound) {
    return new Figure(id, title, unit, samples, baseline, new Target(false, bound));
  }

  /** The ratio of the medians, or with no baseline the median. */
  double score() {
    return baseline == null ? median(samples) : median(samples) / median(baseline.samples());
  }

  boolean meetsTarget() {
    return target == null
        || (target.atLeast() ? score() >= target.bound() : score() <= target.bound());
  }

  static double median(List<Double> samples) {
    List<Double> sorted = samples.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
