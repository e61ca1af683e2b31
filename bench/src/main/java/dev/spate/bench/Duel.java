package dev.spate.bench;

import dev.spate.bench.results.Figure;
import java.io.IOException;
import java.util.List;

/** The samples of two contenders that took {@link Turns}. */
record Duel(List<Double> ours, List<Double> theirs) {

  static Duel of(int rounds, Turns.Contender<Double> ours, Turns.Contender<Double> theirs)
      throws IOException {
    List<List<Double>> samples = Turns.take(rounds, List.of(ours, theirs));
    return new Duel(samples.get(0), samples.get(1));
  }

  Figure figure(String id, String title, Figure.Unit unit, String baseline) {
    return Figure.of(id, title, unit, ours).against(baseline, theirs);
  }

  static double perSecond(long count, double millis) {
    return count * 1000 / millis;
  }
}
