package dev.spate.generator.faker;

import dev.spate.generator.pattern.Plan;
import dev.spate.generator.text.Bytes;

/** A source that runs none of Datafaker's code. */
record PlanSource(Plan plan) implements Source {
  @Override
  public Object value(long draw, Object[] arguments) {
    return plan.text(draw);
  }

  @Override
  public void append(long draw, Object[] arguments, Bytes out) {
    plan.append(draw, out);
  }

  @Override
  public boolean needsNoJsonEscape() {
    return plan.needsNoJsonEscape();
  }
}
