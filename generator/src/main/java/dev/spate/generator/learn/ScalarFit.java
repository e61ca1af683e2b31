package dev.spate.generator.learn;

import dev.spate.generator.learn.Workbench.Note;
import dev.spate.generator.table.Numeral;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The generator for one field's values, taken on their own. */
final class ScalarFit {
  /** Where a generator will stand, which decides what {@code index} and {@code time} mean. */
  enum Place {
    EVENT,
    ITEM,
    /** A row of a generated table, where there is no time. */
    TABLE
  }

  /** Just under the largest whole number of the template language. */
  static final double LARGEST = 9e18;

  private final Workbench bench;
  private final Profile profile;
  private final Place place;

  ScalarFit(Workbench bench, Profile profile, Place place) {
    this.bench = bench;
    this.profile = profile;
    this.place = place;
  }

  String expression(List<Object> values) {
    return Syntax.expression(node(values));
  }

  /** {@code values} are some or all of the field's, and not none. */
  Node node(List<Object> values) {
    if (profile.meaning().isPersonal()) {
      bench.note(Note.PERSONAL, profile.column());
    }
    TimeSpelling time = profile.time();
    if (time != null) {
      if (profile.meaning() != Meaning.BIRTH) {
        bench.noteCopy(profile.column());
      }
      return new Node.Hole(Clock.absolute(time, values, profile.meaning()));
    }
    Optional<String> counter = Ids.counter(bench, profile, place);
    if (counter.isPresent()) {
      bench.note(Note.PERSONAL, profile.column());
      return new Node.Hole(counter.get());
    }
    if (profile.kind() == Column.Kind.TEXT) {
      return new TextFit(bench, profile).node(values);
    }
    Node node = profile.kind() == Column.Kind.BOOLEAN ? flag(values) : number(values);
    if (node instanceof Node.Literal) {
      bench.noteCopy(profile.column());
    } else if (node instanceof Node.Hole hole && profile.kind() == Column.Kind.NUMBER) {
      bench.noteShown(profile, hole.expression());
    }
    return node;
  }

  private static Node flag(List<Object> values) {
    int yes = Collections.frequency(values, true);
    if (values.size() < Profile.MIN_COUNT) {
      return new Node.Hole(Syntax.call("chance", Syntax.share(yes + 1.0, values.size() + 2.0)));
    }
    return yes == 0 || yes == values.size()
        ? new Node.Literal(yes > 0)
        : new Node.Hole(Syntax.call("chance", Syntax.share(yes, values.size())));
  }

  private Node number(List<Object> some) {
    // A fit to a handful of rare values would show them, so the whole field stands in.
    boolean handful =
        profile.isLarge()
            && some.stream().distinct().limit(Profile.MIN_COUNT).count() < Profile.MIN_COUNT
            && some.stream().noneMatch(profile::mayCopy);
    List<Object> values = handful && !profile.meaning().isPersonal() ? profile.values() : some;
    Object first = values.get(0);
    boolean constant = values.stream().allMatch(first::equals);
    boolean few = profile.values().size() < Profile.MIN_COUNT;
    if (constant
        && profile.mayCopy(first)
        && (!few || profile.isLarge() || Guesses.isFixed(name()))) {
      return new Node.Literal(first);
    }
    Numbers numbers = numbers(profile, values);
    double largest = Math.max(-numbers.min(), numbers.max());
    if (largest >= LARGEST || (largest > 0 && largest < 1e-5 && numbers.scale() > 6)) {
      double exponent = Math.floor(StrictMath.log10(largest));
      double[] scaled =
          Arrays.stream(numbers.sorted()).map(x -> x / StrictMath.pow(10, exponent)).toArray();
      Numbers mantissas =
          new Numbers(scaled, Numbers.UNROUNDED, x -> Arrays.binarySearch(scaled, x) >= 0);
      return new Node.Hole(
          NumberFit.expression(mantissas) + " * " + Syntax.call("pow", 10, exponent));
    }
    Meaning meaning = profile.meaning();
    boolean catalogued = meaning == Meaning.CATALOGUE_ID && !few;
    if (meaning != Meaning.OTHER && meaning != Meaning.PRIVATE_NUMBER && !catalogued) {
      return new Node.Hole(Ids.random(numbers, meaning));
    }
    if (few || (numbers.min() == numbers.max() && !profile.mayCopy(first))) {
      return new Node.Hole(Guesses.around(name(), numbers));
    }
    if (profile.distinct() <= 12
        && !meaning.isPersonal()
        && !values.stream().allMatch(profile::mayCopy)) {
      bench.note(Note.RARE, profile.column());
    }
    return new Node.Hole(NumberFit.expression(numbers));
  }

  private String name() {
    return profile.column().name();
  }

  /**
   * The values as numbers. One that is rare among them is hidden, however common it is elsewhere.
   */
  static Numbers numbers(Profile profile, List<Object> values) {
    Map<Double, Boolean> hidden = new HashMap<>();
    List<Integer> scales = new ArrayList<>();
    Profile.byFrequency(values)
        .forEach(
            (value, count) -> {
              boolean rare = profile.isLarge() && count < Profile.MIN_COUNT;
              hidden.merge(parse(value), rare || !profile.mayCopy(value), Boolean::logicalAnd);
              scales.add(scale((Numeral) value));
            });
    double[] sorted = values.stream().mapToDouble(ScalarFit::parse).sorted().toArray();
    Collections.sort(scales);
    // A stray 0.30000000000000004 should not decide how all are rounded.
    int usual = scales.get((int) (scales.size() * 0.98));
    int scale = Math.max(usual, Math.min(1, scales.get(scales.size() - 1)));
    double largest = Math.max(-sorted[0], sorted[sorted.length - 1]);
    boolean tooFine =
        scale >= Numbers.UNROUNDED || (scale > 0 && largest * StrictMath.pow(10, scale) > 1e15);
    return new Numbers(
        sorted, tooFine ? Numbers.UNROUNDED : scale, x -> hidden.getOrDefault(x + 0.0, false));
  }

  private static double parse(Object numeral) {
    return Math.max(-1e300, Math.min(1e300, Double.parseDouble(numeral.toString()))) + 0.0;
  }

  private static int scale(Numeral number) {
    try {
      return Math.max(0, new BigDecimal(number.text()).scale());
    } catch (NumberFormatException e) {
      return Numbers.UNROUNDED; // An exponent past the range of an int.
    }
  }
}
