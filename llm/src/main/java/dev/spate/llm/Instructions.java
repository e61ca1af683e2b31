package dev.spate.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What we say to models. Each is a text file in {@code instructions/}, with {@code <<holes>>}. */
public final class Instructions {
  private static final Pattern HOLE = Pattern.compile("<<(\\w+)>>");

  private Instructions() {}

  public static String of(String name) {
    return of(name, Map.of());
  }

  /** Fills the holes in one pass, so a value that looks like a hole stays text. */
  public static String of(String name, Map<String, ?> values) {
    try (InputStream in = Instructions.class.getResourceAsStream("instructions/" + name + ".txt")) {
      return HOLE.matcher(new String(requireNonNull(in, name).readAllBytes(), UTF_8).strip())
          .replaceAll(
              hole ->
                  Matcher.quoteReplacement(
                      requireNonNull(values.get(hole.group(1)), hole.group()).toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
