package dev.spate.generator.faker;

import dev.spate.generator.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The way in to Datafaker. Any thread may call it, and a failure is a {@link BadInputException}
 * with no position.
 */
public final class Providers {
  private Providers() {}

  /**
   * The method {@code faker.provider.method}, for arguments that are each a Long, Double, Boolean,
   * String, Instant or Duration.
   */
  public static Provider find(String provider, String method, List<Class<?>> argumentTypes) {
    ProviderMethod found = Catalog.find(provider, method, argumentTypes);
    return new Cached(found.resultType(), grammar -> grammar.source(found));
  }

  /** Text in Datafaker's own language, such as <code>#{Name.firstName} #{numerify '##'}</code>. */
  public static Provider expression(String expression) {
    List<Piece> pieces = Piece.parse(expression);
    pieces.forEach(Directives::check);
    return new Cached(String.class, grammar -> new PlanSource(grammar.expression(pieces)));
  }

  /** Accepts {@code de}, {@code de-CH} and {@code de_CH}, and loads no data. */
  public static void checkLocale(String locale) {
    Locales.parse(locale);
  }

  /** Every method that {@link #find} accepts, sorted. */
  public static List<Signature> list() {
    return Catalog.all().stream().map(ProviderMethod::signature).distinct().toList();
  }

  private static final class Cached implements Provider {
    private final Class<?> resultType;
    private final Function<String, Source> compile;
    private final Map<String, Source> sources = new ConcurrentHashMap<>();

    Cached(Class<?> resultType, Function<Grammar, Source> compile) {
      this.resultType = resultType;
      this.compile = locale -> compile.apply(Grammar.of(Locales.parse(locale)));
    }

    @Override
    public Class<?> resultType() {
      return resultType;
    }

    @Override
    public Source in(String locale) {
      Source source = sources.get(locale);
      return source != null ? source : sources.computeIfAbsent(locale, compile);
    }
  }
}
