package dev.spate.generator;

import dev.spate.generator.internal.classpath.ClassPathFunctions;
import dev.spate.generator.internal.expression.Builtin;
import dev.spate.generator.internal.faker.FakerProvider;
import dev.spate.generator.internal.faker.ProviderSignature;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a template can call: spate's functions and Datafaker's providers, each with a sample. */
public final class Functions {
  private static final String SAMPLER =
      """
      tables:
        users:
          rows: 100
          fields:
            name: ${faker.name.fullName}
      streams:
        sample:
          format: json
          let:
            items: [{price: 19.90}, {price: 5.05}]
          value: >-
            ${%s}
      """;

  /** Texts to try for a parameter that only says "text". */
  private static final List<String> TEXTS =
      List.of("'Ada Lovelace'", "'yyyy-MM-dd'", "'CA'", "'US'", "'USD'", "'10.0'");

  /** Providers that give less than their names promise, and what to use for the rest. */
  private static final Map<String, String> NOTES =
      Map.of(
          "faker.internet.uuidv7",
          "its time is random; uuid7() carries the event's time",
          "faker.business.creditCardNumber",
          "most fail the Luhn check; those of faker.finance.creditCard pass it");

  /**
   * One function or method.
   *
   * @param example a call of it
   * @param sample the JSON that the example gives, or none if no made-up argument suits it
   */
  public record Entry(String signature, String summary, String example, Optional<String> sample) {}

  private Functions() {}

  /** spate's own functions whose name or summary holds {@code word}, in any case. */
  public static Stream<Entry> builtIn(String word) {
    return Builtin.all().stream()
        .filter(function -> matches(function.name(), word) || matches(function.summary(), word))
        .map(
            each ->
                new Entry(
                    each.signature(), each.summary(), each.example(), sample(each.example())));
  }

  /** The {@link NamedFunction}s on the class path whose name holds {@code word}. None is called. */
  public static Stream<Entry> own(String word) {
    return ClassPathFunctions.all().stream()
        .filter(function -> matches(function.name(), word))
        .map(each -> new Entry(each.signature(), "your own function", "", Optional.empty()));
  }

  /** The providers' methods whose full name holds {@code word}. Samples are made as it is read. */
  public static Stream<Entry> providers(String word) {
    return FakerProvider.list().stream()
        .filter(method -> matches(name(method), word))
        .map(Functions::entry);
  }

  /** The providers' methods with their parameters. This is quick, since it makes no sample. */
  public static List<String> providerSignatures() {
    return FakerProvider.list().stream().map(ProviderSignature::toString).toList();
  }

  /** Every name that the searches can find, for suggesting one. */
  public static List<String> names() {
    return Stream.concat(
            Builtin.all().stream().map(Builtin::name),
            FakerProvider.list().stream()
                .flatMap(method -> Stream.of(method.provider(), method.method())))
        .distinct()
        .toList();
  }

  private static boolean matches(String text, String word) {
    return folded(text).contains(folded(word));
  }

  private static String folded(String text) {
    return text.toLowerCase(Locale.ROOT).replace("_", "");
  }

  private static String name(ProviderSignature method) {
    return "faker." + method.provider() + "." + method.method();
  }

  private static Entry entry(ProviderSignature method) {
    return TEXTS.stream()
        .map(text -> call(method, text))
        .distinct()
        .map(
            example ->
                new Entry(
                    method.toString(),
                    NOTES.getOrDefault(name(method), ""),
                    example,
                    sample(example)))
        .filter(entry -> entry.sample().isPresent())
        .findFirst()
        .orElseGet(() -> new Entry(method.toString(), "", method.toString(), Optional.empty()));
  }

  private static String call(ProviderSignature method, String text) {
    List<String> arguments = new ArrayList<>();
    for (String parameter : method.parameters()) {
      int position = arguments.size();
      arguments.add(
          switch (parameter) {
            case "integer", "number" -> Integer.toString(3 + 5 * position);
            case "boolean" -> "true";
            case "time" -> "time + " + position + "d";
            default -> parameter.startsWith("'") ? parameter.split("\\|", 2)[0] : text;
          });
    }
    return name(method) + (arguments.isEmpty() ? "" : "(" + String.join(", ", arguments) + ")");
  }

  private static Optional<String> sample(String expression) {
    try {
      return Optional.of(
          Objects.requireNonNullElse(
              Template.parse(SAMPLER.formatted(expression)).event(0).value(), "null"));
    } catch (TemplateException e) {
      return Optional.empty();
    }
  }
}
