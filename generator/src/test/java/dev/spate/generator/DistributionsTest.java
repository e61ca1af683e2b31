package dev.spate.generator;

import static dev.spate.generator.Fixtures.json;
import static dev.spate.generator.Fixtures.numbers;
import static dev.spate.generator.Fixtures.stream;
import static dev.spate.generator.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.UniformIntegerDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.junit.jupiter.api.Test;

/** Judged by Commons Math. The seeds are fixed, so a pass never depends on luck. */
class DistributionsTest {
  private static final int N = 100_000;
  private static final double LEVEL = 0.001;

  private static void fits(String expression, RealDistribution expected) {
    // The distance that a true sample exceeds once in a thousand.
    assertThat(
            new KolmogorovSmirnovTest()
                .kolmogorovSmirnovStatistic(expected, numbers(expression, N)))
        .as(expression)
        .isLessThan(1.95 / Math.sqrt(N));
  }

  /** Compares the counts at or below each bound, and above the last. */
  private static void fits(double[] sample, IntegerDistribution expected, int... bounds) {
    double[] chances = new double[bounds.length + 1];
    long[] counts = new long[bounds.length + 1];
    double below = 0;
    for (int i = 0; i <= bounds.length; i++) {
      chances[i] = (i < bounds.length ? expected.cumulativeProbability(bounds[i]) : 1) - below;
      below += chances[i];
    }
    for (double value : sample) {
      int place = Arrays.binarySearch(bounds, (int) value);
      counts[place < 0 ? -place - 1 : place]++;
    }
    assertThat(new ChiSquareTest().chiSquareTest(chances, counts)).isGreaterThan(LEVEL);
  }

  @Test
  void continuousOnesFitTheirCurves() {
    fits("uniform(-2, 5)", new UniformRealDistribution(-2, 5));
    fits("normal(10, 3)", new NormalDistribution(10, 3));
    fits("lognormal(40, 0.6)", new LogNormalDistribution(Math.log(40), 0.6));
    fits("exponential(30s)", new ExponentialDistribution(30));
  }

  @Test
  void theNormalHasItsTails() {
    long far =
        Arrays.stream(numbers("normal(0, 1)", 1_000_000)).filter(x -> Math.abs(x) > 3.7).count();

    assertThat(far).isBetween(170L, 262L); // 216 are expected, give or take 15.
  }

  @Test
  void discreteOnesFitTheirChances() {
    fits(numbers("int(1, 6)", N), new UniformIntegerDistribution(1, 6), 1, 2, 3, 4, 5);
    fits(numbers("oneOf(1, 2, 3)", N), new UniformIntegerDistribution(1, 3), 1, 2);
    fits(
        numbers("weighted(1, 1, 4, 3, 9, 0, 10, 6)", N),
        new UniformIntegerDistribution(1, 10),
        1,
        4);
    fits(
        numbers("weighted(1, 1, 4, 3 + 0 * index, 10, 6)", N),
        new UniformIntegerDistribution(1, 10),
        1,
        4);
    fits(numbers("if(chance(0.3), 3, 10)", N), new UniformIntegerDistribution(1, 10), 3);
    fits(numbers("maybe(0.3, 3) ?? 10", N), new UniformIntegerDistribution(1, 10), 3);
    fits(numbers("poisson(3)", N), new PoissonDistribution(3), 0, 1, 2, 3, 4, 6, 9);
    fits(
        numbers("poisson(100)", N),
        new PoissonDistribution(100),
        75,
        85,
        95,
        99,
        100,
        105,
        115,
        125);
    assertThat(Arrays.stream(numbers("int(1, 6)", 1000)).distinct())
        .containsExactlyInAnyOrder(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
  }

  @Test
  void picksFollowZipfOrAColumnOfWeights() {
    String tables =
        "tables:\n  big: {rows: 100000, fields: {n: '${index + 1}'}}\n  few: {values: [{n: 1, w: 1}, {n: 4, w: 3}, {n: 10, w: 6}]}\n";
    Function<String, double[]> sample =
        pick ->
            values(Template.parse(tables + stream("value: ${" + pick + ".n}")), N).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();

    fits(
        sample.apply("pick(big, zipf(1.1))"),
        new ZipfDistribution(100_000, 1.1),
        1,
        2,
        3,
        10,
        100,
        600,
        5000,
        50_000,
        99_000);
    fits(
        sample.apply("pick(big)"), new UniformIntegerDistribution(1, 100_000), 100, 50_000, 99_900);
    fits(sample.apply("pick(few, w)"), new UniformIntegerDistribution(1, 10), 1, 4);
  }

  @Test
  void twoCallsNeverMoveTogether() {
    assertThat(
            Arrays.stream(numbers("int(1, 6) - int(1, 6)", N)).filter(x -> x == 0).count()
                / (double) N)
        .isCloseTo(1 / 6.0, within(0.004));
  }

  @Test
  void fieldsStreamsNeighboursAndSeedsAreUnrelated() {
    String fields =
        "    value: {a: '${uniform(0, 1)}', b: '${uniform(0, 1)}', c: '${unique(1, 30000)}', i: '${index}'}\n";
    String yaml = "streams:\n  s:\n" + fields + "  t:\n" + fields;
    int n = 20_000;
    List<JsonNode> s = json(Template.loader().seed(1).parse(yaml).only("s"), n + 1);
    List<double[]> columns =
        List.of(
            column(s, "a", 0, n),
            column(s, "b", 0, n),
            column(s, "c", 0, n),
            column(s, "i", 0, n),
            column(s, "a", 1, n),
            column(s, "c", 1, n),
            column(json(Template.loader().seed(1).parse(yaml).only("t"), n), "a", 0, n),
            column(json(Template.loader().seed(2).parse(yaml).only("s"), n), "a", 0, n));

    for (int i = 0; i < columns.size(); i++) {
      for (int j = 0; j < i; j++) {
        assertThat(new PearsonsCorrelation().correlation(columns.get(i), columns.get(j)))
            .isCloseTo(0, within(4 / Math.sqrt(n)));
      }
    }
  }

  private static double[] column(List<JsonNode> events, String field, int from, int count) {
    return events.subList(from, from + count).stream()
        .mapToDouble(event -> event.get(field).asDouble())
        .toArray();
  }
}
