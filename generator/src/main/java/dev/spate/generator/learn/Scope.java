package dev.spate.generator.learn;

import dev.spate.generator.learn.Column.Kind;
import dev.spate.generator.learn.Rows.Field;
import dev.spate.generator.learn.ScalarFit.Place;
import dev.spate.generator.learn.Workbench.Note;
import dev.spate.generator.table.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The fields of an event, or of a list's item. The relations between them are found first; each
 * decides some fields, and the others are then fitted one by one.
 */
final class Scope {
  private static final int MAX_TUPLE = 4;

  private final Workbench bench;
  private final Rows rows;
  private final Clock clock;
  private final Place place;
  private final Map<String, Node> lets = new LinkedHashMap<>();
  private final Set<Column> claimed = new HashSet<>();
  private final Map<Column, Node> decided = new HashMap<>();
  private final Map<Column, String> presentShares = new HashMap<>();
  private final Map<Column, String> filledShares = new HashMap<>();

  private Scope(Workbench bench, Rows rows, Clock clock, Place place) {
    this.bench = bench;
    this.rows = rows;
    this.clock = clock;
    this.place = place;
    Totals.find(this);
    Copies copies = Copies.find(this);
    rows.fields().stream().filter(clock::isClock).forEach(this::claim);
    List<Group> groups = new ArrayList<>(Entity.find(this));
    groups.addAll(Category.find(this));
    Tendencies.find(this, groups);
    groups.forEach(Group::finish);
    copies.finish();
  }

  static Scope ofEvents(Workbench bench, Rows rows, Clock clock) {
    return new Scope(bench, rows, clock, Place.EVENT);
  }

  Workbench bench() {
    return bench;
  }

  Rows rows() {
    return rows;
  }

  Map<String, Node> lets() {
    return lets;
  }

  /** The fields that no relation has taken yet. */
  List<Field> open() {
    return rows.fields().stream().filter(this::isOpen).toList();
  }

  boolean isOpen(Field field) {
    return !claimed.contains(field.column());
  }

  /** Keeps other relations away from the field. It is fitted on its own unless it is decided. */
  void claim(Field field) {
    claimed.add(field.column());
  }

  void decide(Field field, String expression) {
    claim(field);
    decided.put(field.column(), new Node.Hole(expression));
  }

  void decidePresence(Column column, String share) {
    presentShares.put(column, share);
  }

  void decideFilling(Column column, String share) {
    filledShares.put(column, share);
  }

  /** The column's value, nulls included. */
  Node node(Column column) {
    long filled = column.count() - column.count(Kind.NULL);
    if (filled == 0) {
      return new Node.Literal(null);
    }
    Node value = filled(column);
    return filled == column.count()
        ? value
        : new Node.Maybe(filledShares.getOrDefault(column, share(filled, column.count())), value);
  }

  /** The column's value when it is not null. */
  Node filled(Column column) {
    Node known = decided.get(column);
    if (known != null) {
      return known;
    }
    List<Node> options = new ArrayList<>();
    List<Long> weights = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      if (kind != Kind.NULL && column.count(kind) > 0 && !column.sample(kind).isEmpty()) {
        options.add(kind.isScalar() ? scalar(column, kind) : nested(column, kind));
        weights.add(column.count(kind));
      }
    }
    return options.isEmpty() ? new Node.Literal(null) : Node.Choice.of(options, weights);
  }

  private Node nested(Column column, Kind kind) {
    Node node = kind == Kind.MAP ? fields(column) : list(column);
    return column.isEncoded() ? new Node.Encoded(node) : node;
  }

  private Node scalar(Column column, Kind kind) {
    Profile profile = bench.profile(column, kind);
    if (profile.times().size() > 1) {
      bench.note(Note.DATE_ORDER, column);
    } else if (profile.time() == null && column.notation() instanceof Notation.Unsettled) {
      bench.note(Note.UNSETTLED, column);
    }
    return clock
        .relative(profile)
        .orElseGet(() -> new ScalarFit(bench, profile, place).node(profile.values()));
  }

  Node fields(Column map) {
    List<Column> kept = Keys.kept(map);
    if (kept.size() < map.fields().size()) {
      bench.note(Note.KEYS, map);
    }
    long maps = map.count(Kind.MAP);
    Map<String, Node> fields = new LinkedHashMap<>();
    for (Column field : kept) {
      Node node = node(field);
      fields.put(
          field.name(),
          field.count() == maps
              ? node
              : new Node.Optional(
                  presentShares.getOrDefault(field, share(field.count(), maps)), node));
    }
    return Guesses.withEmailsFromNames(fields, bench.names());
  }

  private Node list(Column list) {
    Column items = list.items();
    if (items == null || items.count() == 0) {
      return new Node.Items(List.of());
    }
    double[] lengths =
        list.sample(Kind.LIST).stream()
            .mapToDouble(cell -> ((ListSummary) cell).size())
            .sorted()
            .toArray();
    int length = (int) lengths[0];
    boolean fixed =
        length == lengths[lengths.length - 1] && items.count() == length * list.count(Kind.LIST);
    if (fixed && length > 1 && length <= MAX_TUPLE && items.count(Kind.NUMBER) == items.count()) {
      return tuple(items, length);
    }
    boolean few = lengths.length < Profile.MIN_COUNT && items.count(Kind.NUMBER) == 0;
    String count =
        few
            ? Syntax.call("int", Math.min(1, lengths[0]), lengths[lengths.length - 1] + 1)
            : NumberFit.expression(Numbers.derived(lengths));
    Scope inner = new Scope(bench, new Rows(bench, items), clock, Place.ITEM);
    Node item = inner.node(items);
    return new Node.Repeat(count, inner.lets, item);
  }

  /** Each position has a distribution of its own, as in a pair of coordinates. */
  private Node tuple(Column items, int length) {
    ScalarFit fit = new ScalarFit(bench, bench.profile(items, Kind.NUMBER), Place.ITEM);
    return new Node.Items(
        IntStream.range(0, length)
            .mapToObj(position -> fit.node(items.sampleAt(position, length)))
            .toList());
  }

  private static String share(long part, long whole) {
    return Syntax.number(Syntax.share((double) part, (double) whole));
  }
}
