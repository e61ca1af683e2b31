package dev.spate.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spate.generator.internal.text.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The bundled templates. Each is one file that needs no other. */
public final class Examples {
  private static final List<String> NAMES =
      List.of("views", "shop", "clickstream", "sensors", "cdc", "auctions", "payments", "rides");

  private Examples() {}

  public static List<String> names() {
    return NAMES;
  }

  /** A sentence that says what it makes. */
  public static String summary(String name) {
    return text(name).lines().findFirst().orElseThrow().substring("# ".length());
  }

  /** The template as it is written. Its first line is a comment that holds its summary. */
  public static String text(String name) {
    if (!NAMES.contains(name)) {
      throw new BadInputException(Suggestions.unknown("there is no example", name, NAMES));
    }
    try (InputStream in = Examples.class.getResourceAsStream("examples/" + name + ".yaml")) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
