package dev.spate.generator.faker;

import dev.spate.generator.BadInputException;
import dev.spate.generator.faker.Piece.Directive;
import dev.spate.generator.pattern.Plan;
import dev.spate.generator.pattern.TextPattern;
import dev.spate.generator.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Compiles the directives that users may write: text helpers and providers' own methods. */
final class Directives {
  private static final List<String> HELPERS =
      List.of("bothify", "examplify", "letterify", "numerify", "regexify", "templatify");

  private Directives() {}

  /** Finds mistakes without loading a locale. */
  static void check(Piece piece) {
    if (piece instanceof Directive directive) {
      if (directive.provider().isEmpty()) {
        helper(directive);
      } else if (isOption(method(directive))) {
        directive.arguments().forEach(option -> Piece.parse(option).forEach(Directives::check));
      }
    }
  }

  static Plan compile(Directive directive, Grammar grammar) {
    if (directive.provider().isEmpty()) {
      return helper(directive);
    }
    ProviderMethod method = method(directive);
    if (isOption(method)) {
      return Plan.choice(
          directive.arguments().stream().map(o -> grammar.expression(Piece.parse(o))).toList());
    }
    Source source = grammar.source(method);
    if (source instanceof PlanSource compiled) {
      return compiled.plan();
    }
    Object[] arguments = arguments(directive, method);
    source.value(0, arguments); // A bad argument fails now, not at the first event.
    return (draw, out) -> source.append(draw, arguments, out);
  }

  /** Its arguments are expressions themselves. */
  private static boolean isOption(ProviderMethod method) {
    return method.name().equals("options.option");
  }

  private static ProviderMethod method(Directive directive) {
    List<ProviderMethod> overloads = Catalog.findLoosely(directive.provider(), directive.method());
    if (overloads.isEmpty()) {
      throw Catalog.notFound(directive.provider(), directive.method());
    }
    return Catalog.choose(
        overloads,
        overload ->
            overload.accepts(
                Arrays.stream(arguments(directive, overload))
                    .<Class<?>>map(Object::getClass)
                    .toList()),
        "(" + String.join(", ", directive.arguments()) + ")");
  }

  private static Object[] arguments(Directive directive, ProviderMethod method) {
    List<String> texts = directive.arguments();
    return method.parameters().isEmpty()
        ? texts.toArray()
        : IntStream.range(0, texts.size())
            .mapToObj(i -> method.parameter(i).read(texts.get(i)))
            .toArray();
  }

  private static Plan helper(Directive directive) {
    String name = directive.name();
    List<String> arguments = directive.arguments();
    if (!HELPERS.contains(name)) {
      throw new BadInputException(
          "#{" + name + "} is not a Provider.method or a helper" + Names.hint(name, HELPERS));
    }
    int count = arguments.size();
    boolean upper = count == 2 && Boolean.parseBoolean(arguments.get(1));
    boolean fits =
        switch (name) {
          case "bothify", "letterify" -> count == 1 || count == 2;
          case "templatify" -> count > 2 && arguments.get(1).length() == 1;
          default -> count == 1;
        };
    if (!fits) {
      String example = name.equals("templatify") ? "'a-x','x','1','2'" : "'text'";
      throw new BadInputException("write #{" + name + " " + example + "}");
    }
    String text = arguments.get(0);
    return switch (name) {
      case "bothify" -> Blanks.both(Plan.literal(text), upper);
      case "letterify" -> Blanks.letters(Plan.literal(text), upper);
      case "numerify" -> Blanks.digits(Plan.literal(text));
      case "examplify" -> examplify(text);
      case "templatify" -> templatify(text, arguments.get(1), arguments.subList(2, count));
      default -> TextPattern.compile(text);
    };
  }

  private static Plan examplify(String example) {
    Plan upper = TextPattern.compile("[A-Z]");
    Plan lower = TextPattern.compile("[a-z]");
    Plan digit = TextPattern.compile("[0-9]");
    List<Plan> parts = new ArrayList<>();
    for (int c : example.codePoints().toArray()) {
      if (Character.isLetter(c)) {
        parts.add(Character.isUpperCase(c) ? upper : lower);
      } else {
        parts.add(Character.isDigit(c) ? digit : Plan.literal(Character.toString(c)));
      }
    }
    return Plan.sequence(parts);
  }

  private static Plan templatify(String text, String blank, List<String> options) {
    Plan option = Plan.words(options);
    return Plan.sequence(
        text.codePoints()
            .mapToObj(Character::toString)
            .map(c -> c.equals(blank) ? option : Plan.literal(c))
            .toList());
  }
}
