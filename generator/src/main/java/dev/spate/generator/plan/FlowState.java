package dev.spate.generator.plan;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Compilation;
import dev.spate.generator.expression.Named;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.text.Names;
import dev.spate.generator.value.Conversions;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Members;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an instance remembers between steps: the lets that a step sets, and the parts of {@code
 * prev} that a step names. Its other lets follow from its index, and take no memory.
 */
final class FlowState {
  private static final Type WHOLE_PREV = Type.of(Kind.MIXED).nullableIf(true);

  private final Compilation compilation;
  private final Map<String, Binding> lets;
  private final Map<String, Type> setTypes;

  /** The fields of all the steps' values, or null before the steps have been compiled once. */
  private final @Nullable Map<String, Type> prevTypes;

  private final Map<String, Integer> setSlots = new HashMap<>();

  /** By field, and under no name for the whole value. */
  private final Map<Optional<String>, Integer> prevSlots = new LinkedHashMap<>();

  private FlowState(
      Compilation compilation,
      Map<String, Binding> lets,
      Map<String, Type> setTypes,
      @Nullable Map<String, Type> prevTypes) {
    this.compilation = compilation;
    this.lets = lets;
    this.setTypes = setTypes;
    this.prevTypes = prevTypes;
    setTypes.keySet().forEach(name -> setSlots.put(name, compilation.allocate(1)));
  }

  static FlowState first(Compilation compilation, Map<String, Binding> lets, Mapping steps) {
    Map<String, Type> types = new LinkedHashMap<>();
    for (Mapping.Entry step : steps.entries()) {
      for (Mapping.Entry set :
          step.value().mapping("the step '" + step.name() + "'").section("set")) {
        Binding let = lets.get(set.name());
        if (let == null) {
          throw set.position()
              .error(
                  "'set' changes a let of the flow, and there is no let '"
                      + set.name()
                      + "'"
                      + Names.hint(set.name(), lets.keySet()));
        }
        types.put(set.name(), let.type());
      }
    }
    return new FlowState(compilation, lets, types, null);
  }

  /** The state with the types that these steps give it. */
  FlowState after(List<StepDraft> steps, Position position) {
    Map<String, Type> sets = new LinkedHashMap<>(setTypes);
    Map<String, Type> sent = new LinkedHashMap<>();
    return position.locating(
        () -> {
          for (StepDraft step : steps) {
            step.sets().forEach((name, value) -> sets.merge(name, value.type(), Type::union));
            step.body()
                .ifPresent(
                    body ->
                        body.fieldNames()
                            .forEach(
                                name ->
                                    sent.merge(
                                        name,
                                        body.exported(name).type().nullableIf(true),
                                        Type::union)));
          }
          return new FlowState(compilation, lets, sets, sent);
        });
  }

  boolean hasSameTypes(FlowState other) {
    return setTypes.equals(other.setTypes) && Objects.equals(prevTypes, other.prevTypes);
  }

  /** Makes the state, as it is when a step begins, known in that step. */
  void define(Scope step) {
    setTypes.keySet().forEach(name -> step.defineLet(name, () -> stored(name)));
    step.defineContext("prev", prev(this::storedPrev));
  }

  /** {@code prev} as it is once {@code body} has been sent. */
  Named prevAfter(Body body) {
    return prev(part -> sent(body, part));
  }

  private Named prev(Function<Optional<String>, Value> parts) {
    return new Named() {
      @Override
      public Value whole() {
        return parts.apply(Optional.empty());
      }

      @Override
      public Value field(String name) {
        if (prevTypes == null) {
          return Value.NULL;
        }
        if (!prevTypes.containsKey(name)) {
          throw Members.unknown(name, prevTypes.keySet());
        }
        return parts.apply(Optional.of(name));
      }
    };
  }

  private Value stored(String let) {
    return Value.slot(requireNonNull(setTypes.get(let)), requireNonNull(setSlots.get(let)));
  }

  private Value storedPrev(Optional<String> part) {
    return Value.slot(
        prevType(part), prevSlots.computeIfAbsent(part, same -> compilation.allocate(1)));
  }

  private Type prevType(Optional<String> part) {
    return part.map(name -> requireNonNull(requireNonNull(prevTypes).get(name))).orElse(WHOLE_PREV);
  }

  private static Value sent(Body body, Optional<String> part) {
    return part.map(name -> body.fieldNames().contains(name) ? body.field(name) : Value.NULL)
        .orElseGet(() -> body.whole().whole());
  }

  List<Flow.Variable> variables() {
    List<Flow.Variable> variables = new ArrayList<>();
    setTypes.forEach(
        (name, type) -> {
          Binding let = requireNonNull(lets.get(name));
          variables.add(
              new Flow.Variable(
                  type,
                  requireNonNull(setSlots.get(name)),
                  let.site().locating(Conversions.to(type, let.whole()).eval())));
        });
    prevSlots.forEach(
        (part, slot) -> variables.add(new Flow.Variable(prevType(part), slot, Value.NULL.eval())));
    return variables;
  }

  /** The value of each of {@link #variables} after a step. */
  List<Eval> kept(StepDraft step) {
    List<Value> kept = new ArrayList<>();
    setTypes.forEach(
        (name, type) -> {
          Binding set = step.sets().get(name);
          kept.add(set == null ? stored(name) : Conversions.to(type, set.whole()));
        });
    for (Optional<String> part : prevSlots.keySet()) {
      kept.add(
          step.body()
              .map(body -> Conversions.to(prevType(part), sent(body, part)))
              .orElseGet(() -> storedPrev(part)));
    }
    return kept.stream().map(value -> step.site().compiled(value.eval())).toList();
  }
}
