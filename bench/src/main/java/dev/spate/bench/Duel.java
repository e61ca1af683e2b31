package dev.spate.bench;

import dev.spate.bench.results.Figure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Samples of two contenders, taken in turns so that a drift in the machine touches both. */
record Duel(List<Double> ours, List<Double> theirs) {
  interface Contender {
    double measure() throws IOException;
  }

  static Duel of(int rounds, Contender ours, Contender theirs) throws IOException {
    Duel duel = new Duel(new ArrayList<>(), new ArrayList<>());
    for (int round = 0; round < rounds; round++) {
      duel.ours.add(ours.measure());
      duel.theirs.add(theirs.measure());
    }
    return duel;
  }

  Figure figure(String id, String title, Figure.Unit unit, String baseline) {
    return Figure.of(id, title, unit, ours).against(baseline, theirs);
  }

  static double perSecond(long count, double millis) {
    return count * 1000 / millis;
  }
}
