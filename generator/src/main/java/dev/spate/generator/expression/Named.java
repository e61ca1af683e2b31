package dev.spate.generator.expression;

import dev.spate.generator.value.Members;
import dev.spate.generator.value.Value;

/** What a name in a hole stands for. */
@FunctionalInterface
public interface Named {
  Value whole();

  default Value field(String name) {
    return Members.field(whole(), name);
  }
}
