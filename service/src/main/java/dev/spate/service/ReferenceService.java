package dev.spate.service;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Functions;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.llm.compiler.TemplateReference;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** What can be written in a template. */
public final class ReferenceService {
  private static final int LONGEST_SAMPLE = 80;

  /** A key, or the signature of a function, with what it means. */
  public record Word(String text, String meaning) {}

  /** What an editor can complete. */
  public record Vocabulary(List<Word> keys, List<Word> functions) {}

  private ReferenceService() {}

  /** The language in a few pages, with examples. */
  public static String language() {
    return TemplateReference.language();
  }

  public static Vocabulary vocabulary() {
    return new Vocabulary(
        TemplateReference.keys().entrySet().stream()
            .map(key -> new Word(key.getKey(), key.getValue()))
            .toList(),
        Stream.concat(
                Stream.concat(Functions.own(""), Functions.builtIn(""))
                    .map(it -> new Word(it.signature(), it.summary())),
                Functions.providerSignatures().stream().map(signature -> new Word(signature, "")))
            .toList());
  }

  /**
   * Each function and provider that mentions the word, with a sample that is made as it is read.
   */
  public static Iterator<String> functions(String word) {
    Iterator<String> found =
        Stream.concat(
                Stream.concat(Functions.own(word), Functions.builtIn(word)),
                Functions.providers(word))
            .map(ReferenceService::describe)
            .iterator();
    if (!found.hasNext()) {
      String hint = Suggestions.hint(word, Functions.names());
      throw new BadInputException("no function or provider mentions '" + word + "'" + hint);
    }
    return found;
  }

  private static String describe(Functions.Entry entry) {
    String sample = entry.sample().map(ReferenceService::clipped).orElse("");
    if (entry.example().equals(entry.signature()) && entry.summary().isEmpty()) {
      return String.format("%-44s %s", entry.signature(), sample).strip();
    }
    return String.format("%-44s %s", entry.signature(), entry.summary()).strip()
        + String.format("%n    %-40s %s", entry.example(), sample).stripTrailing();
  }

  private static String clipped(String json) {
    return json.codePointCount(0, json.length()) <= LONGEST_SAMPLE
        ? json
        : json.substring(0, json.offsetByCodePoints(0, LONGEST_SAMPLE)) + "...";
  }
}
