package dev.spate.generator.pattern;

import dev.spate.generator.random.Draws;
import dev.spate.generator.text.Bytes;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Plans one after another, each with a draw of its own. */
record Sequence(Plan[] parts) implements Plan {
  @Override
  public void append(long draw, Bytes out) {
    for (int i = 0; i < parts.length; i++) {
      parts[i].append(Draws.at(draw, i), out);
    }
  }

  @Override
  public boolean needsNoJsonEscape() {
    return Arrays.stream(parts).allMatch(Plan::needsNoJsonEscape);
  }

  @Override
  public Plan map(UnaryOperator<String> change) {
    return new Sequence(Arrays.stream(parts).map(plan -> plan.map(change)).toArray(Plan[]::new));
  }
}
