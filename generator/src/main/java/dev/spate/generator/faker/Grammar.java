package dev.spate.generator.faker;

import dev.spate.generator.BadInputException;
import dev.spate.generator.faker.Piece.Directive;
import dev.spate.generator.pattern.Plan;
import dev.spate.generator.pattern.TextPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles one locale's rules and methods to plans, each when it is first needed. */
final class Grammar {
  private static final Map<Locale, Grammar> GRAMMARS = new HashMap<>();

  private final LocaleData data;
  private final ThreadLocal<PureFaker> fakers = ThreadLocal.withInitial(() -> new PureFaker(this));
  private final Map<String, Map<String, Plan>> rulesByProvider = new ConcurrentHashMap<>();
  private final Map<String, Source> sources = new HashMap<>();

  private Grammar(Locale locale) {
    data = new LocaleData(locale);
  }

  static Grammar of(Locale locale) {
    synchronized (LocaleData.LOCK) {
      return GRAMMARS.computeIfAbsent(locale, Grammar::new);
    }
  }

  LocaleData data() {
    return data;
  }

  /** A plan if the method can have one, and otherwise a call to Datafaker's code. */
  Source source(ProviderMethod method) {
    synchronized (LocaleData.LOCK) {
      String id = method.method().toString();
      Source source = sources.get(id);
      if (source == null) {
        source = compile(method);
        sources.put(id, source);
      }
      return source;
    }
  }

  private Source compile(ProviderMethod method) {
    Optional<Source> shortcut = Shortcuts.find(method, this);
    if (shortcut.isPresent()) {
      return shortcut.get();
    }
    Source call = (draw, arguments) -> fakers.get().call(method, draw, arguments);
    if (!method.parameters().isEmpty()) {
      return call;
    }
    Optional<Plan> traced = Tracer.trace(method, this);
    if (traced.isPresent()) {
      return new PlanSource(traced.get());
    }
    call.value(0, ProviderMethod.NO_ARGUMENTS); // Missing data fails now, not at the first event.
    return call;
  }

  /** The plan of a method with no arguments. */
  Plan method(String provider, String method) {
    return Directives.compile(new Directive(provider + "." + method, List.of()), this);
  }

  /** A user's expression. */
  Plan expression(List<Piece> pieces) {
    return join(pieces, directive -> Directives.compile(directive, this));
  }

  /** The rule at {@code key}, in which a bare name means a method or a rule of {@code provider}. */
  Plan rule(String provider, String key) {
    Map<String, Plan> rules =
        rulesByProvider.computeIfAbsent(provider, unused -> new ConcurrentHashMap<>());
    Plan plan = rules.get(key);
    if (plan != null) {
      return plan;
    }
    synchronized (LocaleData.LOCK) {
      plan = compileRule(provider, key);
      rules.put(key, plan);
      return plan;
    }
  }

  private Plan compileRule(String provider, String key) {
    Object entry = data.get(key);
    if (entry instanceof String text && text.matches("/.*/")) {
      return TextPattern.compile(text.substring(1, text.length() - 1));
    }
    List<String> texts = texts(entry);
    if (texts.isEmpty()) {
      throw new BadInputException(
          "Datafaker has no data for '" + key + "' in the locale " + data.locale());
    }
    if (texts.stream().noneMatch(Grammar::hasDirective)) {
      return Plan.words(texts);
    }
    List<Plan> options = new ArrayList<>();
    for (String text : texts) {
      options.add(
          hasDirective(text)
              ? join(Piece.parse(text), directive -> directive(provider, directive))
              : Plan.literal(text));
    }
    return Plan.choice(options);
  }

  private static boolean hasDirective(String text) {
    return text.contains("#{") && text.contains("}");
  }

  /** The entries of a list, or a lone text. */
  static List<String> texts(@Nullable Object entry) {
    List<String> texts = new ArrayList<>();
    for (Object item :
        entry instanceof List<?> list ? list : Optional.ofNullable(entry).stream().toList()) {
      if (item instanceof String || item instanceof Number) {
        texts.add(item.toString());
      }
    }
    return texts;
  }

  /** Looks where Datafaker does: at methods, then at rules, then at its text helpers. */
  private Plan directive(String current, Directive directive) {
    if (directive.arguments().isEmpty()) {
      String provider = directive.provider().isEmpty() ? current : directive.provider();
      for (ProviderMethod method : Catalog.findLoosely(provider, directive.method())) {
        if (method.parameters().isEmpty() && Catalog.accepted(method)) {
          return method(provider, directive.method());
        }
      }
      String name = provider + "." + directive.method();
      for (String key :
          List.of(name, snakeCase(provider) + "." + directive.method(), snakeCase(name))) {
        if (data.get(key) != null) {
          return rule(current, key);
        }
      }
    }
    return Directives.compile(directive, this);
  }

  private static String snakeCase(String name) {
    return name.replaceAll("(?<=[^.])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  private static Plan join(List<Piece> pieces, Function<Directive, Plan> compile) {
    List<Plan> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      parts.add(
          piece instanceof Piece.Text text
              ? Plan.literal(text.text())
              : compile.apply((Directive) piece));
    }
    return Plan.sequence(parts);
  }
}
