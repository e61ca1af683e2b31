package dev.spate.generator.plan;

import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Field;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Scalar;

/** Compiles a wait: a flow's {@code after}, or how late an event is. */
final class Delays {
  private Delays() {}

  /** Microseconds. One that is null, or that a distribution draws below zero, is no wait. */
  static Binding compile(Node node, Scope scope, Field field) {
    if (node instanceof Scalar scalar && !scalar.text().contains("${")) {
      return scope.bind(
          field.site(), () -> Value.constant(Type.DURATION, node.durationMicros("a delay")));
    }
    Value written = scope.bind(node, field).inPlace();
    if (written.kind() != Kind.DURATION && written.kind() != Kind.NULL) {
      throw node.position()
          .error(
              "a delay must be a duration, as in 30s or ${exponential(30s)}, but is "
                  + written.kind());
    }
    if (written.isConstant() && written.kind() == Kind.DURATION && written.constantBits() < 0) {
      throw node.position().error("a delay cannot be negative");
    }
    Eval eval = written.eval();
    Value bounded =
        Value.of(
            Type.DURATION, frame -> Math.max(0, Math.min(eval.eval(frame), Schedule.HORIZON - 1)));
    return scope.bind(field.site(), () -> written.isConstant() ? bounded.folded() : bounded);
  }
}
