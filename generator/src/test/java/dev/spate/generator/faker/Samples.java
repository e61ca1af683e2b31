package dev.spate.generator.faker;

import dev.spate.generator.random.Draws;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Calls providers as a template would. */
final class Samples {
  private Samples() {}

  static Provider find(String name, Object... arguments) {
    String[] parts = name.split("\\.", 2);
    return Providers.find(
        parts[0], parts[1], Arrays.stream(arguments).<Class<?>>map(Object::getClass).toList());
  }

  static Object one(String name, Object... arguments) {
    return find(name, arguments).in("en").value(Draws.mix(1), arguments);
  }

  static List<String> many(Source source, int count, Object... arguments) {
    return IntStream.range(0, count)
        .mapToObj(i -> source.value(Draws.at(11, i), arguments).toString())
        .toList();
  }
}
