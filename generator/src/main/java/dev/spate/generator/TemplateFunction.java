package dev.spate.generator;

import java.util.List;
import java.util.random.RandomGenerator;

/** A function of your own for templates. It is called from several threads at once. */
@FunctionalInterface
public interface TemplateFunction<T> {
  /**
   * Computes one value. For the same bytes on every run, use nothing but the two parameters.
   *
   * @param random seeded for this call in this event
   * @param arguments each a String, Long, BigDecimal, Double, Boolean, Instant or Duration. If one
   *     is null, the function is not called and gives null.
   */
  T apply(RandomGenerator random, List<Object> arguments);
}
