package dev.spate.generator.expression;

import dev.spate.generator.value.Value;
import java.util.List;

/** A parsed expression. An offset counts characters in the scalar that holds the hole. */
sealed interface Syntax {
  int offset();

  record Constant(int offset, Value value) implements Syntax {}

  record Name(int offset, String name) implements Syntax {}

  record Dot(int offset, Syntax owner, String name) implements Syntax {}

  record Apply(int offset, Syntax function, List<Syntax> arguments) implements Syntax {}

  record Prefix(int offset, String operator, Syntax operand) implements Syntax {}

  record Infix(int offset, String operator, Syntax left, Syntax right) implements Syntax {}
}
