package dev.spate.generator.internal.expression;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.random.Draws;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.generator.internal.value.ErrorSite;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.value.Value;
import dev.spate.generator.internal.yaml.Position;
import dev.spate.generator.internal.yaml.YamlMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all the expressions of one template share. */
public final class CompilationContext {
  private static final int MAX_DEPTH = 400;

  final long seedKey;
  final long startMicros;
  final String locale;
  final Map<String, Builtin> functions = new HashMap<>();
  final Map<String, Pickable> sources = new LinkedHashMap<>();
  final GroupFunctions.Shared groups = new GroupFunctions.Shared();

  /** By flow and then by step. A stream has one entry. */
  private final Map<String, Map<String, PastEvents>> pastEvents = new HashMap<>();

  /** Each {@code fill} that waits for its record, by the effects of that record's event. */
  final Map<Effects, List<Fill>> fills = new HashMap<>();

  private final Map<String, Set<String>> picks = new LinkedHashMap<>();
  private Set<String> picked = new LinkedHashSet<>();
  private final Trees trees = new Trees();
  private final RunningValues running;
  private final Set<String> declared;
  private final Mistakes mistakes;
  private final Set<String> failedSources = new HashSet<>();
  private final Set<Position> failedValues = new HashSet<>();
  private int slots;
  private int depth;
  private int deepest;

  /**
   * Begins a compilation.
   *
   * @param declared the names of all the template's tables, streams and flows, compiled yet or not
   */
  public CompilationContext(
      Mistakes mistakes,
      long seed,
      long startMicros,
      String locale,
      Set<String> declared,
      List<Builtin> ownFunctions,
      Map<String, Type> runningTypes) {
    running = new RunningValues(runningTypes);
    seedKey = Draws.at(Draws.mix(seed), 0);
    this.startMicros = startMicros;
    this.locale = locale;
    this.declared = declared;
    this.mistakes = mistakes;
    Builtin.all().forEach(function -> functions.put(function.name(), function));
    ownFunctions.forEach(function -> functions.put(function.name(), function));
  }

  public Mistakes mistakes() {
    return mistakes;
  }

  public long startMicros() {
    return startMicros;
  }

  public Trees trees() {
    return trees;
  }

  public RunningValues running() {
    return running;
  }

  /** The key of all the draws of a table, stream or flow. */
  public long key(String owner) {
    return Draws.named(seedKey, owner);
  }

  /** Sets aside {@code count} of each frame's slots, and returns the first. */
  public int allocate(int count) {
    slots += count;
    return slots - count;
  }

  public int slotCount() {
    return slots;
  }

  /** Lets what is compiled from now on pick from a table or stream. */
  public void publish(String name, Pickable source) {
    sources.put(name, source);
  }

  /** As {@link #publish}, for a step of a flow, or a stream that cannot be recomputed. */
  public void publish(String name, String step, PastEvents events) {
    pastEvents.computeIfAbsent(name, same -> new LinkedHashMap<>()).put(step, events);
  }

  /** Compiles a table, stream or flow. If that fails, a pick from it is no further mistake. */
  public void attemptSource(YamlMap.Entry source, Runnable compile) {
    picked = new LinkedHashSet<>();
    picks.put(source.name(), picked);
    if (!mistakes.check(compile)) {
      failedSources.add(source.name());
    }
  }

  /** By the name of each table, stream and flow, those that it picks from. */
  public Map<String, Set<String>> picks() {
    return picks;
  }

  /** Null unless the name is that of a flow, or of a stream that cannot be recomputed. */
  @Nullable Map<String, PastEvents> pastEvents(String name) {
    if (pastEvents.containsKey(name)) {
      picked.add(name);
    }
    return pastEvents.get(name);
  }

  Pickable source(String name) {
    Pickable source = sources.get(name);
    if (source != null) {
      picked.add(name);
      return source;
    }
    if (failedSources.contains(name)) {
      throw new Mistakes.FollowOn();
    }
    throw new BadInputException(
        declared.contains(name)
            ? "'" + name + "' must be declared above the place that picks from it"
            : Suggestions.unknown("there is no table, stream or flow", name, declared));
  }

  /** Compiles one level deeper. Names count too, so that no event overflows the stack. */
  <T> T deeper(Supplier<T> compile) {
    reach(1);
    depth++;
    try {
      return compile.get();
    } finally {
      depth--;
    }
  }

  void reach(int further) {
    deepest = Math.max(deepest, depth + further);
    if (deepest > MAX_DEPTH) {
      throw new BadInputException(
          "operators, calls and the names that they use may chain " + MAX_DEPTH + " deep at most");
    }
  }

  /**
   * Compiles the value of a name, and notes how deep it goes. A value with a mistake becomes {@link
   * Value#FAILED}, also in later rounds and for other aliases.
   */
  NamedValue bind(ErrorSite site, Scope.Seed seed, Supplier<Value> compile) {
    int before = deepest;
    deepest = depth;
    Optional<Value> value =
        failedValues.contains(site.position()) ? Optional.empty() : mistakes.attempt(compile);
    if (value.isEmpty()) {
      failedValues.add(site.position());
      deepest = depth;
    }
    NamedValue binding =
        new NamedValue(this, site, seed, value.orElse(Value.FAILED), deepest - depth);
    deepest = Math.max(before, deepest);
    return binding;
  }
}
