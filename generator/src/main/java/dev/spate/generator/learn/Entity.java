package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import dev.spate.generator.learn.Rows.Field;
import dev.spate.generator.learn.ScalarFit.Place;
import dev.spate.generator.learn.Workbench.Note;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that comes back in many events but may not be listed, such as a user. It becomes a
 * generated table of made-up members, with the fields that stay the same for each.
 */
final class Entity implements Group {
  private static final Set<Meaning> IDENTIFYING =
      EnumSet.of(
          Meaning.ID,
          Meaning.UUID,
          Meaning.CATALOGUE_ID,
          Meaning.EMAIL,
          Meaning.USER_NAME,
          Meaning.SECRET,
          Meaning.PHONE,
          Meaning.FULL_NAME,
          Meaning.IPV4,
          Meaning.IPV6,
          Meaning.MAC);
  private static final int MAX_SEGMENTS = 100;
  private static final int BANDS = 6;

  /**
   * Above this chance that two events have the same member, so few members carry the stream that
   * drawing each one's country at random would shift the countries' shares.
   */
  private static final double CONCENTRATED = 0.0005;

  private final Scope scope;
  private final Field driver;
  private final String subject;
  private final List<Field> attributes = new ArrayList<>();
  private final List<Field> labels = new ArrayList<>();

  private final List<Field> banded = new ArrayList<>();
  private final List<Episode> episodes = new ArrayList<>();

  /** Members that share their labels, and the bands of their numbers, form a segment. */
  private final Lookup segments;

  private Entity(Scope scope, Field driver) {
    this.scope = scope;
    this.driver = driver;
    subject = subject(driver.column());
    scope.claim(driver);
    scope.open().stream().filter(field -> field.follows(driver)).forEach(attributes::add);
    attributes.forEach(scope::claim);
    int[] classes = Arrays.stream(driver.codes()).map(code -> Math.min(code, 0)).toArray();
    for (Field field : attributes) {
      int[] finer =
          Category.isLabel(field) && !isOwnToEach(field) ? Lookup.refine(classes, field) : null;
      if (finer != null
          && Lookup.count(finer) <= MAX_SEGMENTS
          && Lookup.covered(finer) >= 0.99 * driver.filled()) {
        classes = finer;
        labels.add(field);
      }
    }
    for (Field field : attributes) {
      int[] finer =
          isMeasure(field) && driver.collision() > 2 * CONCENTRATED
              ? Lookup.refine(classes, bands(field))
              : null;
      if (finer != null
          && Lookup.count(finer) <= MAX_SEGMENTS
          && Lookup.covered(finer) >= 0.99 * driver.filled()) {
        classes = finer;
        banded.add(field);
      }
    }
    segments = new Lookup(scope, subject + "_group", classes);
  }

  private static String subject(Column id) {
    String named = Identifiers.subject(id.name());
    if (named.matches("id|uuid|key|name") && !id.path().equals(id.name())) {
      named = Identifiers.subject(id.owner());
    }
    return named.matches("id|uuid|key|name|before|after|data|payload") ? "record" : named;
  }

  private boolean isMeasure(Field field) {
    Profile profile = field.profile();
    return profile.kind() == Kind.NUMBER
        && profile.meaning() == Meaning.OTHER
        && profile.time() == null
        && driver.filled() >= 1000;
  }

  /** The field, with its numbers cut into a few bands of about as many events each. */
  private static Field bands(Field field) {
    Numbers all = ScalarFit.numbers(field.profile(), field.valuesWhere(row -> true));
    int[] bands = new int[field.codes().length];
    Arrays.setAll(
        bands,
        row -> field.codes()[row] < 0 ? -1 : BANDS * all.below(field.number(row)) / all.size());
    return new Field(field.profile(), bands, List.of());
  }

  /** Ids go before names and emails, and a user before the sessions that it has. */
  static List<Entity> find(Scope scope) {
    List<Field> drivers =
        scope.open().stream()
            .filter(Entity::recurs)
            .sorted(
                Comparator.<Field, Boolean>comparing(field -> !field.profile().meaning().isId())
                    .thenComparingInt(field -> field.values().size()))
            .toList();
    List<Entity> found = new ArrayList<>();
    for (Field driver : drivers) {
      if (scope.isOpen(driver) && !isCatalogue(scope, driver)) {
        found.stream()
            .filter(owner -> owner.driver.follows(driver))
            .findFirst()
            .ifPresentOrElse(
                owner -> owner.episodes.add(new Episode(scope, driver)),
                () -> found.add(new Entity(scope, driver)));
      }
    }
    return found;
  }

  /** Whether the ids are better listed: they are few, or some are hits with prices of their own. */
  private static boolean isCatalogue(Scope scope, Field driver) {
    return Category.mayLead(driver)
        && (driver.values().size() <= 50
            || (driver.collision() > 0.004 && Category.hasFollowers(scope, driver)));
  }

  private static boolean recurs(Field field) {
    Profile profile = field.profile();
    int repeats = field.filled() - field.values().size();
    boolean code =
        profile.kind() == Kind.TEXT
            && profile.meaning() == Meaning.OTHER
            && profile.coverage() < 0.6;
    return profile.time() == null
        && (IDENTIFYING.contains(profile.meaning()) || (code && Ids.series(profile).isPresent()))
        && repeats >= Math.max(10, field.filled() / 20);
  }

  @Override
  public Lookup lookup() {
    return segments;
  }

  @Override
  public void finish() {
    Map<Field, String> byBand = new LinkedHashMap<>();
    for (Field field : banded) {
      double[] events =
          field.valuesWhere(row -> true).stream()
              .mapToDouble(value -> Double.parseDouble(value.toString()))
              .toArray();
      Numbers all = ScalarFit.numbers(field.profile(), oncePerMember(field)).with(events);
      new GroupedNumberFit(segments, field, all)
          .expression()
          .ifPresent(fit -> byBand.put(field, fit));
    }
    Popularity popularity = popularity();
    boolean segmented =
        segments.isUsed() || (!labels.isEmpty() && driver.collision() > CONCENTRATED);
    Identifiers names = scope.bench().names();
    String member = names.take(subject);
    String table = names.take(Identifiers.plural(subject));
    long population = popularity.population();
    String pick = popularity.pick(table);
    if (segmented) {
      long[] firsts = firsts(population);
      population = firsts[segments.size()];
      pick = Syntax.call("row", table, position(firsts, popularity.skew()));
    }
    scope.lets().put(member, new Node.Hole(pick));

    Identifiers columns = new Identifiers();
    Map<String, Node> fields = new LinkedHashMap<>();
    String id = columns.take(driver.column().name());
    fields.put(id, id(population));
    scope.decide(driver, member + "." + id);
    episodes.forEach(episode -> episode.finish(driver, member + "." + id));
    byBand.forEach(
        (field, fit) -> scope.decide(field, Syntax.call("stable", member + "." + id, fit)));
    for (Field field : attributes) {
      if (!(segmented && labels.contains(field)) && !byBand.containsKey(field)) {
        String column = columns.take(field.column().name());
        fields.put(column, fit(field, oncePerMember(field)));
        scope.decide(field, member + "." + column);
      }
    }
    scope
        .bench()
        .tables()
        .put(table, new Draft.Generated(population, Guesses.withEmailsFromNames(fields, names)));
  }

  private Popularity popularity() {

    Popularity open = Popularity.of(driver, 0);
    // Numbered members show how many there are, even those that the sample never met.
    return Ids.series(driver.profile())
        .filter(series -> series.range() <= 3 * open.population())
        .map(series -> Popularity.of(driver, series.range()))
        .orElse(open);
  }

  /** The first row of each segment, and then the number of rows. */
  private long[] firsts(long population) {
    long[] firsts = new long[segments.size() + 1];
    List<List<Object>> members = segments.split(driver);
    for (int i = 0; i < members.size(); i++) {
      double share = (double) new HashSet<>(members.get(i)).size() / driver.values().size();
      firsts[i + 1] = firsts[i] + Math.max(1, Math.round(share * (double) population));
    }
    return firsts;
  }

  /** Picks the segment by its share of the events, and then a member within it. */
  private String position(long[] firsts, double skew) {
    for (int i = 0; i < labels.size(); i++) {
      List<@Nullable Object> cells = segments.commonest(labels.get(i));
      scope.decide(labels.get(i), segments.add(i, labels.get(i).column().name(), cells::get));
    }
    String first = segments.add("first", i -> Lookup.number((double) firsts[i]));
    String size = segments.add("size", i -> Lookup.number((double) (firsts[i + 1] - firsts[i])));
    segments.publish();
    if (skew == 0) {
      return first + " + " + Syntax.call("int", 0, size + " - 1");
    }
    double power = Syntax.significant(1 / (1 - Math.min(0.85, skew)), 2);
    return first
        + " + "
        + Syntax.call("floor", size + " * " + Syntax.call("pow", "uniform(0, 1)", power));
  }

  private Node id(long population) {
    scope.bench().note(Note.PERSONAL, driver.column());
    Meaning meaning = driver.profile().meaning();
    Optional<Ids.Series> series =
        meaning.isId() || meaning == Meaning.OTHER
            ? Ids.series(driver.profile())
            : Optional.empty();
    if (series.isPresent() && series.get().range() <= 1000 * population) {
      return new Node.Hole(series.get().counting(population));
    }
    if (driver.profile().kind() == Kind.NUMBER) {
      return new Node.Hole(
          Ids.random(ScalarFit.numbers(driver.profile(), driver.values()), meaning));
    }
    return new TextFit(scope.bench(), driver.profile()).lookAlikes(driver.values());
  }

  /** A heavy user's age or address is no commoner among users than anyone else's. */
  private List<Object> oncePerMember(Field field) {
    if (field.profile().kind() != Kind.NUMBER && Category.isLabel(field)) {
      return field.valuesWhere(row -> true);
    }
    Set<Integer> met = new HashSet<>();
    return field.valuesWhere(row -> met.add(driver.codes()[row]));
  }

  /** Text that hardly any two members share identifies them, whatever its field is called. */
  private boolean isOwnToEach(Field field) {
    return field.profile().kind() == Kind.TEXT
        && field.profile().time() == null
        && driver.values().size() >= Profile.MIN_COUNT
        && field.values().size() > 0.8 * driver.values().size();
  }

  private Node fit(Field field, List<Object> values) {
    return isOwnToEach(field)
        ? new TextFit(scope.bench(), field.profile()).lookAlikes(values)
        : new ScalarFit(scope.bench(), field.profile(), Place.TABLE).node(values);
  }
}
