package dev.spate.bench.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the results.
 *
 * @param id names the same measurement in every release, as {@code suite.what}
 * @param target holds for the ratio if there is a baseline, and otherwise for the median
 */
public record Figure(
    String id,
    String title,
    Unit unit,
    List<Double> samples,
    @Nullable Baseline baseline,
    @Nullable Target target) {
  public Figure {
    samples = List.copyOf(samples);
  }

  public enum Unit {
    EVENTS_PER_SECOND,
    MILLISECONDS,
    BYTES,
    MEBIBYTES,
    PERCENT,
    COUNT
  }

  public record Baseline(String name, List<Double> samples) {
    public Baseline {
      samples = List.copyOf(samples);
    }
  }

  public record Target(boolean atLeast, double bound) {}

  public static Figure of(String id, String title, Unit unit, List<Double> samples) {
    return new Figure(id, title, unit, samples, null, null);
  }

  public Figure against(String name, List<Double> theirSamples) {
    return new Figure(id, title, unit, samples, new Baseline(name, theirSamples), target);
  }

  public Figure atLeast(double bound) {
    return new Figure(id, title, unit, samples, baseline, new Target(true, bound));
  }

  public Figure atMost(double bound) {
    return new Figure(id, title, unit, samples, baseline, new Target(false, bound));
  }

  /** The ratio of the medians, or with no baseline the median. */
  public double score() {
    return baseline == null ? median(samples) : median(samples) / median(baseline.samples());
  }

  public boolean meetsTarget() {
    return target == null
        || (target.atLeast() ? score() >= target.bound() : score() <= target.bound());
  }

  public static double median(List<Double> samples) {
    List<Double> sorted = samples.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
