package dev.spate.generator.faker;

/** A Datafaker method or expression, before its locale is known. Any thread may use it. */
public interface Provider {
  /** String, Long, Double, Boolean, Instant, Duration, or List (of String). */
  Class<?> resultType();

  /** Compiles for a locale the first time that it is asked for. */
  Source in(String locale);
}
