package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column's scalars of one kind: what they mean, and which of them a template may show. */
final class Profile {
  /** From a sample of this size on, a value must be seen {@link #MIN_COUNT} times to be copied. */
  static final int LARGE_SAMPLE = 100;

  static final int MIN_COUNT = 5;
  static final int MAX_CATEGORIES = 300;
  private static final int INSPECTED = 200;

  private final Column column;
  private final Kind kind;
  private final boolean large;
  private final String owner;
  private final List<Object> values;
  private final Map<Object, Long> counts;
  private final List<TimeSpelling> times;
  private final Meaning meaning;
  private final boolean publicByName;
  private final Map<Object, Boolean> harmless = new HashMap<>();
  private @Nullable List<Object> categories;

  Profile(Column column, Kind kind, String stream, long records) {
    this.column = column;
    this.kind = kind;
    large = records >= LARGE_SAMPLE;
    values = column.sample(kind);
    counts = byFrequency(values);
    owner =
        isAmongProducts(column)
            ? "product"
            : column.path().equals(column.name()) ? stream : column.owner();
    Meaning named = FieldNames.meaning(owner, column.name());
    publicByName =
        FieldNames.isLabel(column.name())
            || List.of(Meaning.TITLE, Meaning.COMPANY, Meaning.CITY, Meaning.COUNTRY)
                .contains(named);
    boolean mayBeTime = !named.isPersonal() || named == Meaning.BIRTH;
    times = mayBeTime && !named.isId() ? TimeSpelling.of(column.name(), values) : List.of();
    if (!times.isEmpty()) {
      meaning = named == Meaning.BIRTH ? named : Meaning.OTHER;
    } else {
      meaning =
          kind == Kind.TEXT
              ? ofText(named)
              : kind == Kind.NUMBER ? ofNumbers(named) : Meaning.OTHER;
    }
  }

  /** Whether the fields beside this one are a product's, and none is a person's. */
  private static boolean isAmongProducts(Column column) {
    Column map = column.map();
    if (map == null || !column.name().equalsIgnoreCase("name")) {
      return false;
    }
    List<String> others =
        map.fields().stream().filter(field -> !field.equals(column)).map(Column::name).toList();
    return others.stream().anyMatch(name -> name.matches("(?i)sku|(unit_?)?price|product_?id"))
        && others.stream()
            .noneMatch(
                name -> FieldNames.meaning("", name).isPersonal() && !name.equalsIgnoreCase("id"));
  }

  /** Each value with its count, the most frequent first. */
  static <T> Map<T, Long> byFrequency(List<T> values) {
    Map<T, Long> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1L, Long::sum));
    Map<T, Long> sorted = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }

  private Meaning ofNumbers(Meaning named) {
    boolean whole = most(text -> text.matches("-?\\d+"), 1);
    return switch (named) {
      case ID, CATALOGUE_ID, PHONE, POSTCODE -> whole ? named : Meaning.PRIVATE_NUMBER;
      // A count of tokens or cards is no secret, but a card's number is.
      case SECRET -> whole && !column.name().endsWith("s") ? named : Meaning.OTHER;
      case PRIVATE_NUMBER, BIRTH -> Meaning.PRIVATE_NUMBER;
      default -> {
        if (most(text -> text.matches("[3-6]\\d{14,15}"), 1)) {
          yield Meaning.SECRET;
        }
        boolean key = column.isPart() && !column.isInValue();
        boolean person = FieldNames.isPerson(column.name()) && !column.name().endsWith("s");
        yield whole && (key || person) ? Meaning.ID : Meaning.OTHER;
      }
    };
  }

  private Meaning ofText(Meaning named) {
    Map<Meaning, Integer> votes = new EnumMap<>(Meaning.class);
    inspected().forEach(text -> votes.merge(PersonalText.meaning(text), 1, Integer::sum));
    for (Map.Entry<Meaning, Integer> vote : votes.entrySet()) {
      Meaning seen = vote.getKey();
      if (seen != Meaning.OTHER && vote.getValue() * 2 > inspected().size()) {
        return seen == Meaning.SECRET && named.isId() ? Meaning.ID : seen;
      }
    }
    boolean labels = most(text -> text.matches("[a-z]+([_.-][a-z]+)*|[A-Z]+(_[A-Z]+)*"), 1);
    boolean words = most(text -> !text.matches("(?s).*\\d.*"), 0.9);
    if (named == Meaning.FULL_NAME && column.name().equalsIgnoreCase("name") && isLabels(labels)) {
      return Meaning.OTHER;
    } else if (named == Meaning.FULL_NAME && most(text -> !text.contains(" "), 1)) {
      return labels || !words ? Meaning.USER_NAME : Meaning.FIRST_NAME;
    } else if (named == Meaning.ADDRESS || named == Meaning.STREET) {
      return most(text -> !text.contains(" "), 1) && !words
          ? Meaning.SECRET
          : most(text -> text.contains(","), 0.5) ? Meaning.ADDRESS : Meaning.STREET;
    } else if (named == Meaning.PHONE && words) {
      return Meaning.OTHER;
    } else if (named.isPersonal()) {
      return named == Meaning.PRIVATE_NUMBER || named == Meaning.BIRTH ? Meaning.SECRET : named;
    } else if (FieldNames.isPerson(column.name())) {
      if (!words) {
        return Meaning.ID;
      }
      return most(text -> text.contains(" "), 0.5) ? Meaning.FULL_NAME : Meaning.USER_NAME;
    } else if (!publicByName && most(PersonalText::isFullName, 0.5)) {
      return Meaning.FULL_NAME;
    } else if (!publicByName
        && named == Meaning.OTHER
        && !large
        && most(PersonalText::isLikeName, 1)) {
      // No list holds every name, and a small sample has no rule of five to fall back on.
      return Meaning.FULL_NAME;
    } else if (!publicByName && counts.size() >= 5 && most(Profile::isFirstName, 0.7)) {
      return Meaning.FIRST_NAME;
    }
    return named;
  }

  /** Whether a field called name holds labels, such as {@code page_view}, and not people's. */
  private boolean isLabels(boolean labels) {
    return labels
        && !FieldNames.isPerson(owner)
        && (most(text -> text.contains("_"), 0.3) || owner.matches("(?i).*(event|action)s?"))
        && !most(text -> PersonalText.isFirstName(text.split("[_.-]", -1)[0]), 0.5);
  }

  private static boolean isFirstName(String text) {
    return text.matches("\\p{Lu}\\p{Ll}+") && PersonalText.isFirstName(text);
  }

  private List<String> inspected() {
    return counts.keySet().stream()
        .map(Object::toString)
        .filter(text -> !text.isBlank())
        .limit(INSPECTED)
        .toList();
  }

  /** Whether at least this share of the distinct values pass. */
  private boolean most(Predicate<String> test, double share) {
    List<String> texts = inspected();
    return !texts.isEmpty() && texts.stream().filter(test).count() >= share * texts.size();
  }

  /** The one rule on what a template may show of the sample. */
  boolean mayCopy(Object value) {
    long count = counts.getOrDefault(value, 0L);
    if (value.equals("")) {
      return true;
    }
    // A rare city, like a sentence that someone typed, can point to one person in any sample.
    boolean telling = meaning == Meaning.CITY || meaning == Meaning.PROSE || isSentence(value);
    if (meaning.isPersonal() || (count < MIN_COUNT && (large || telling))) {
      return false;
    }
    return harmless.computeIfAbsent(value, this::isHarmless);
  }

  private boolean isSentence(Object value) {
    return meaning == Meaning.OTHER && value.toString().chars().filter(c -> c == ' ').count() >= 4;
  }

  private boolean isHarmless(Object value) {
    if (!(value instanceof String text)) {
      return value.toString().matches("true|false|-?[\\d.]{1,16}");
    }
    return text.length() < Sampler.MAX_TEXT_CHARS
        && !PersonalText.holdsDetails(text)
        && !text.matches(
            "(?s).*(://[^/]*@|[?&]\\w*(key|token|secret|pass|auth|user|session)\\w*=).*")
        && (isProperNoun(text) || !PersonalText.holdsName(text));
  }

  /** Shows, firms and places are often named after people, and are not personal for that. */
  private boolean isProperNoun(String text) {
    return publicByName && (meaning != Meaning.OTHER || text.indexOf(' ') == text.lastIndexOf(' '));
  }

  /** The values that a template may list, the most frequent first. */
  List<Object> categories() {
    if (categories == null) {
      categories =
          counts.keySet().stream()
              .limit(2L * MAX_CATEGORIES)
              .filter(this::mayCopy)
              .limit(MAX_CATEGORIES)
              .toList();
    }
    return categories;
  }

  /** The share of all values that {@link #categories} covers. */
  double coverage() {
    return (double) categories().stream().mapToLong(this::count).sum() / Math.max(1, values.size());
  }

  long count(Object value) {
    return counts.getOrDefault(value, 0L);
  }

  int distinct() {
    return counts.size();
  }

  boolean isLarge() {
    return large;
  }

  Column column() {
    return column;
  }

  Kind kind() {
    return kind;
  }

  List<Object> values() {
    return values;
  }

  Meaning meaning() {
    return meaning;
  }

  /** How the values spell a time, or null if they are not times. */
  @Nullable TimeSpelling time() {
    return times.isEmpty() ? null : times.get(0);
  }

  /** Every way to read the values as times: two, if day and month could be either way round. */
  List<TimeSpelling> times() {
    return times;
  }
}
