package dev.spate.generator.pattern;

import dev.spate.generator.random.Draws;
import dev.spate.generator.text.Bytes;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** One of several plans. */
record Choice(Plan[] options) implements Plan {
  @Override
  public void append(long draw, Bytes out) {
    options[(int) Draws.below(draw, options.length)].append(Draws.next(draw), out);
  }

  @Override
  public boolean needsNoJsonEscape() {
    return Arrays.stream(options).allMatch(Plan::needsNoJsonEscape);
  }

  @Override
  public Plan map(UnaryOperator<String> change) {
    return new Choice(Arrays.stream(options).map(plan -> plan.map(change)).toArray(Plan[]::new));
  }
}
