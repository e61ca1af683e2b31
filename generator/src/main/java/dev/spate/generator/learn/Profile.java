package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column's scalars of one kind: what they mean, and which of them a template may show. */
final class Profile {
  /** From a sample of this size on, a value must be seen {@link #MIN_COUNT} times to be copied. */
  static final int LARGE_SAMPLE = 100;

  static final int MIN_COUNT = 5;
  static final int MAX_CATEGORIES = 300;

  private final Column column;
  private final Kind kind;
  private final boolean large;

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
    Recogniser recogniser = new Recogniser(column, counts.keySet(), stream, large);
    Meaning named = recogniser.named();
    publicByName = recogniser.isPublicByName();
    boolean mayBeTime = !named.isPersonal() || named == Meaning.BIRTH;
    times = mayBeTime && !named.isId() ? TimeSpelling.of(column.name(), values) : List.of();
    if (!times.isEmpty()) {
      meaning = named == Meaning.BIRTH ? named : Meaning.OTHER;
    } else {
      meaning =
          kind == Kind.TEXT
              ? recogniser.ofText()
              : kind == Kind.NUMBER ? recogniser.ofNumbers() : Meaning.OTHER;
    }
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
