package dev.spate.generator.faker;

import dev.spate.generator.pattern.Plan;
import dev.spate.generator.pattern.TextPattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import net.datafaker.internal.helper.WordUtils;
import net.datafaker.providers.base.Internet.UserAgent;
import org.jspecify.annotations.Nullable;

/** Plans for popular methods that do more than join rules, and so cannot be traced. */
final class Shortcuts {
  private Shortcuts() {}

  static Optional<Source> find(ProviderMethod method, Grammar grammar) {
    if (method.parameters().isEmpty()) {
      return Optional.ofNullable(plan(method.name(), grammar)).map(PlanSource::new);
    }
    return Optional.ofNullable(
        switch (method.name()) {
          case "internet.emailAddress" -> Emails.free(grammar).ofName();
          case "internet.safeEmailAddress" -> Emails.safe(grammar).ofName();
          default -> null;
        });
  }

  private static @Nullable Plan plan(String name, Grammar grammar) {
    Locale locale = grammar.data().locale();
    return switch (name) {
      case "address.streetAddressNumber" -> numbers(1, 1000);
      case "company.bs" -> oneFromEachList(grammar, "company.bs");
      case "company.catchPhrase" -> oneFromEachList(grammar, "company.buzzwords");
      case "credentials.username", "internet.username", "name.username" -> username(grammar);
      case "internet.emailAddress" -> Emails.free(grammar).ofAnyone();
      case "internet.safeEmailAddress" -> Emails.safe(grammar).ofAnyone();
      case "internet.ipV4Address" -> joined(".", Collections.nCopies(4, numbers(2, 255)));
      case "internet.macAddress" -> TextPattern.compile("[0-9a-f]{2}(:[0-9a-f]{2}){5}");
      case "internet.uuid", "internet.uuidv4" ->
          TextPattern.compile(
              "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}");
      case "internet.userAgent" -> userAgent(grammar);
      case "lorem.paragraph" -> spaced(grammar.method("lorem", "sentence"), 3, 5);
      case "lorem.sentence" -> sentence(grammar);
      case "phoneNumber.phoneNumber", "phoneNumber.phoneNumberNational" ->
          Phones.fixedLine(locale).national();
      case "phoneNumber.phoneNumberInternational" -> Phones.fixedLine(locale).international();
      case "phoneNumber.cellPhone" -> Phones.mobile(locale).national();
      case "phoneNumber.cellPhoneInternational" -> Phones.mobile(locale).international();
      default -> null;
    };
  }

  private static Plan username(Grammar grammar) {
    Locale locale = grammar.data().locale();
    return Plan.sequence(
            grammar.method("name", "firstName"),
            Plan.literal("."),
            grammar.method("name", "lastName"))
        .map(word -> word.toLowerCase(locale).replace("'", "").replace(" ", ""));
  }

  private static Plan userAgent(Grammar grammar) {
    return Plan.choice(
        Arrays.stream(UserAgent.values())
            .map(browser -> grammar.rule("Internet", "internet.user_agent." + browser))
            .toList());
  }

  private static Plan sentence(Grammar grammar) {
    Plan word = grammar.method("lorem", "word");
    return Plan.sequence(
        word.map(WordUtils::capitalize), Plan.literal(" "), spaced(word, 2, 7), Plan.literal("."));
  }

  private static Plan spaced(Plan item, int fewest, int most) {
    return Plan.choice(
        IntStream.rangeClosed(fewest, most)
            .mapToObj(count -> joined(" ", Collections.nCopies(count, item)))
            .toList());
  }

  private static Plan numbers(int first, int last) {
    return Plan.words(IntStream.rangeClosed(first, last).mapToObj(Integer::toString).toList());
  }

  private static @Nullable Plan oneFromEachList(Grammar grammar, String key) {
    if (grammar.data().get(key) instanceof List<?> lists
        && lists.stream().allMatch(List.class::isInstance)) {
      return joined(" ", lists.stream().map(list -> Plan.words(Grammar.texts(list))).toList());
    }
    return null;
  }

  private static Plan joined(String separator, List<Plan> items) {
    List<Plan> parts = new ArrayList<>();
    for (Plan item : items) {
      parts.add(Plan.literal(parts.isEmpty() ? "" : separator));
      parts.add(item);
    }
    return Plan.sequence(parts);
  }
}
