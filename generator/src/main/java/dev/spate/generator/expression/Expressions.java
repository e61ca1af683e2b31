package dev.spate.generator.expression;

import dev.spate.generator.BadInputException;
import dev.spate.generator.TemplateException;
import dev.spate.generator.text.Names;
import dev.spate.generator.value.Members;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Scalar;
import java.util.List;
import java.util.function.Supplier;

/** Compiles the holes of one scalar, and gives each failure its line and column. */
record Expressions(Scalar scalar, Field field) {
  Value compile(Syntax syntax, Scope scope) {
    return at(syntax, () -> scope.compilation.deeper(() -> dispatch(syntax, scope)));
  }

  <T> T at(Syntax syntax, Supplier<T> work) {
    try {
      return work.get();
    } catch (TemplateException e) {
      throw e;
    } catch (RuntimeException e) {
      throw scalar.positionOf(syntax.offset()).locate("in " + field.site().path() + ": ", e);
    }
  }

  private Value dispatch(Syntax syntax, Scope scope) {
    if (syntax instanceof Syntax.Constant constant) {
      return constant.value();
    }
    if (syntax instanceof Syntax.Name name) {
      return scope.resolve(name.name()).whole();
    }
    if (syntax instanceof Syntax.Prefix prefix) {
      Value operand = compile(prefix.operand(), scope);
      return prefix.operator().equals("-") ? Arithmetic.negate(operand) : Logic.not(operand);
    }
    if (syntax instanceof Syntax.Infix infix) {
      return infix(infix.operator(), compile(infix.left(), scope), compile(infix.right(), scope));
    }
    if (syntax instanceof Syntax.Dot dot) {
      return dot(dot, scope);
    }
    return apply((Syntax.Apply) syntax, scope);
  }

  private static Value infix(String operator, Value left, Value right) {
    return switch (operator) {
      case "+", "-", "*", "/", "%" -> Arithmetic.apply(operator.charAt(0), left, right);
      case "&&", "||" -> Logic.connect(operator, left, right);
      case "??" -> Logic.orElse(left, right);
      default -> Logic.compare(operator, left, right);
    };
  }

  private Value dot(Syntax.Dot dot, Scope scope) {
    if (isFaker(dot.owner())) {
      throw new BadInputException(
          "name a provider and its method, as in faker.name.fullName; 'spate functions "
              + dot.name()
              + "' lists them");
    }
    if (dot.owner() instanceof Syntax.Dot provider && isFaker(provider.owner())) {
      return FakerFunctions.method(
          provider.name(), dot.name(), new Call(dot.name(), List.of(), this, scope));
    }
    if (dot.owner() instanceof Syntax.Name name) {
      return at(name, () -> scope.resolve(name.name())).field(dot.name());
    }
    return Members.field(compile(dot.owner(), scope), dot.name());
  }

  private Value apply(Syntax.Apply apply, Scope scope) {
    if (apply.function() instanceof Syntax.Dot method
        && method.owner() instanceof Syntax.Dot provider
        && isFaker(provider.owner())) {
      return FakerFunctions.method(
          provider.name(), method.name(), new Call(method.name(), apply.arguments(), this, scope));
    }
    if (!(apply.function() instanceof Syntax.Name name)) {
      if (apply.function() instanceof Syntax.Dot dot && isFaker(dot.owner())) {
        throw new BadInputException(
            "a provider takes no brackets; write faker." + dot.name() + ".method");
      }
      throw new BadInputException(
          "only functions and faker's providers can be called, as in upper(x) or faker.name.fullName");
    }
    Builtin function = scope.compilation.functions.get(name.name());
    if (function == null) {
      if (name.name().equals("zipf") || name.name().equals("last")) {
        throw new BadInputException(
            name.name()
                + "(...) is the second argument of pick, as in pick(users, zipf(1.1)) or pick(orders, last(5m))");
      }
      throw new BadInputException(
          "there is no function '"
              + name.name()
              + "'"
              + Names.hint(name.name(), scope.compilation.functions.keySet()));
    }
    return function.compile(new Call(name.name(), apply.arguments(), this, scope));
  }

  private static boolean isFaker(Syntax syntax) {
    return syntax instanceof Syntax.Name name && name.name().equals("faker");
  }
}
