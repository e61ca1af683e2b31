package dev.spate.generator.plan;

import dev.spate.generator.expression.Compilation;
import dev.spate.generator.random.Draws;
import dev.spate.generator.schedule.Cycle;
import dev.spate.generator.schedule.Rate;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.schedule.Shape;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads {@code rate} and {@code shape}. */
record Schedules(Compilation compilation, UnaryOperator<Rate> scale) {
  private static final String DEFAULT_RATE = "1000/s";

  static Rate rate(Mapping owner) {
    return owner
        .find("rate")
        .map(node -> node.position().locating(() -> Rate.parse(node.text("'rate'"))))
        .orElseGet(() -> Rate.parse(DEFAULT_RATE));
  }

  Schedule compile(String name, Mapping owner) {
    Rate rate = scale.apply(rate(owner));
    Shape shape =
        owner.find("shape").map(node -> shape(name, node.mapping("'shape'"), rate)).orElse(null);
    return new Schedule(compilation.startMicros(), rate, shape);
  }

  private Shape shape(String name, Mapping shape, Rate rate) {
    shape.allowing("'shape'", List.of("daily", "ramp", "burst", "noise"));
    double[] hourly = shape.find("daily").map(Schedules::hourly).orElse(new double[0]);
    Cycle.Burst burst = shape.find("burst").map(Schedules::burst).orElse(null);
    return new Shape(
        rate,
        hourly.length == 0 && burst == null
            ? null
            : shape.position().locating(() -> new Cycle(compilation.startMicros(), hourly, burst)),
        shape.find("ramp").map(node -> node.durationMicros("'ramp'")).orElse(0L),
        shape.find("noise").map(node -> node.number("'noise'", 0, 1)).orElse(0.0),
        Draws.named(compilation.key(name), "noise"));
  }

  /** Factors with a mean of 1, so that the rate is the day's average. */
  private static double[] hourly(Node node) {
    double[] weights =
        node.list("'daily'").stream()
            .mapToDouble(hour -> hour.number("an hour's weight", 0, 1_000_000_000))
            .toArray();
    if (weights.length != 24) {
      throw node.position()
          .error(
              "'daily' needs 24 weights, one for each hour from midnight UTC, but has "
                  + weights.length);
    }
    double sum = 0;
    for (double weight : weights) {
      sum += weight;
    }
    if (sum == 0) {
      throw node.position().error("'daily' needs a weight above 0");
    }
    double mean = sum / 24;
    return Arrays.stream(weights).map(weight -> weight / mean).toArray();
  }

  private static Cycle.Burst burst(Node node) {
    Mapping burst = node.mapping("'burst'").allowing("'burst'", List.of("every", "for", "times"));
    long every = burst.require("every", "'burst'").durationMicros("'every'");
    Node lengthNode = burst.require("for", "'burst'");
    long length = lengthNode.durationMicros("'for'");
    if (length == 0 || length >= every) {
      throw lengthNode
          .position()
          .error("a burst's 'for' must be above 0 and shorter than its 'every'");
    }
    return new Cycle.Burst(
        every, length, burst.require("times", "'burst'").number("'times'", 0, 1_000_000));
  }
}
