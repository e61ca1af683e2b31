package dev.spate.learn.internal.schemas;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.table.Numeral;
import dev.spate.learn.LearnerInput;
import dev.spate.learn.draft.Draft;
import dev.spate.learn.draft.Node;
import dev.spate.learn.internal.fields.NameGuesses;
import dev.spate.learn.internal.schemas.SchemaNegation.Not;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generators for a JSON Schema. References and combinators are expanded into branches of plain
 * constraints. A branch is left out unless its values are sure to be valid.
 */
final class JsonSchemaNodes {
  private static final int MAX_STEPS = 300_000;
  private static final int MAX_NESTED_CHOICES = 200;

  /** Combinations of several choices beyond this many are not all generated. */
  private static final int MAX_BRANCHES = 16;

  /** What is known of one value so far, and what is still to be expanded. */
  private record Goal(List<Map<?, ?>> plain, List<List<Object>> choices, List<Object> denied) {
    static final Goal ANY = new Goal(List.of(), List.of(), List.of());
  }

  private final Object document;
  private final SchemaRefs refs;
  private final SchemaDraft draft = new SchemaDraft();
  private final SchemaExamples examples = new SchemaExamples(draft);
  private int steps;
  private int nesting;

  /** {@code input} is where the document came from, unless it was given as an object. */
  JsonSchemaNodes(Object document, @Nullable LearnerInput input) {
    this.document = document;
    refs = new SchemaRefs(document, input);
  }

  Draft draft(String stream) {
    Node value;
    try {
      value = node(List.of(document), SchemaSlot.root(stream));
    } catch (UnsatisfiableException e) {
      throw new BadInputException(
          "cannot promise valid events "
              + e.getMessage()
              + "; loosen the schema there, or learn from a sample",
          e);
    }
    examples.noteUnused();
    return SchemaDraft.checked(
        draft.finish(stream, "Learned from a JSON Schema, so every frequency is a guess.", value));
  }

  /** Whether the schema has proved so large that nested optional fields should be left out. */
  boolean isTooLarge(SchemaSlot slot) {
    return slot.depth() > 8 || (slot.depth() > 0 && steps > MAX_STEPS / 30);
  }

  void omit(UnsatisfiableException reason) {
    draft.note("An optional field is left out " + reason.getMessage());
  }

  /**
   * The schemas that apply to a field or an item: those that {@code own} finds in each schema of
   * the whole, and those under the keyword {@code unevaluated} wherever it finds none.
   */
  List<Object> schemasOfPart(
      Constraints rules, String unevaluated, Function<Map<?, ?>, List<Object>> own) {
    List<Object> found = new ArrayList<>();
    List<Map<?, ?>> evaluators = new ArrayList<>();
    for (Map<?, ?> schema : rules.schemas()) {
      if (found.addAll(own.apply(schema))) {
        evaluators.add(schema);
      }
    }
    for (Map<?, ?> schema : rules.schemas()) {
      Object rest = schema.get(unevaluated);
      if (rest != null && evaluators.stream().noneMatch(refs.inPlace(schema)::contains)) {
        found.add(rest);
      }
    }
    return found;
  }

  /** A generator whose values pass all the schemas. */
  Node node(List<Object> schemas, SchemaSlot slot) throws UnsatisfiableException {
    try {
      return NameGuesses.anyOf(branches(Goal.ANY, schemas, slot, MAX_BRANCHES));
    } catch (UnsatisfiableException e) {
      throw e.at(slot.path());
    }
  }

  /** The plain constraints of the schemas, if they make no choice. */
  Constraints constraints(List<Object> schemas) throws UnsatisfiableException {
    Goal goal = expand(Goal.ANY, schemas, new ArrayList<>());
    return goal.choices().isEmpty() && goal.denied().isEmpty()
        ? new Constraints(goal.plain())
        : Constraints.NONE;
  }

  private List<Node> branches(Goal known, List<Object> more, SchemaSlot outer, int wanted)
      throws UnsatisfiableException {
    if (++steps > MAX_STEPS || nesting > MAX_NESTED_CHOICES) {
      throw new BadInputException(
          "the schema's choices and references multiply past the limit; simplify it");
    }
    List<Object> targets = new ArrayList<>();
    Goal goal = expand(known, more, targets);
    SchemaSlot slot = outer;
    for (Object target : targets) {
      slot = slot.inside(target);
    }
    nesting++;
    try {
      if (!goal.choices().isEmpty()) {
        return chosen(goal, slot, wanted);
      }
      return goal.denied().isEmpty()
          ? plain(new Constraints(goal.plain()), slot)
          : denying(goal, slot);
    } finally {
      nesting--;
    }
  }

  private List<Node> chosen(Goal goal, SchemaSlot slot, int wanted) throws UnsatisfiableException {
    List<Object> options = goal.choices().get(0);
    Goal rest =
        new Goal(goal.plain(), goal.choices().subList(1, goal.choices().size()), goal.denied());
    List<Node> nodes = new ArrayList<>();
    UnsatisfiableException failure =
        new UnsatisfiableException("there is a choice between nothing");
    for (Object option : options) {
      try {
        // A dead end is found here, before the remaining choices multiply it.
        if (!rest.choices().isEmpty()) {
          branches(new Goal(goal.plain(), List.of(), List.of()), List.of(option), slot, 1);
        }
        nodes.addAll(branches(rest, List.of(option), slot, Math.max(1, wanted / options.size())));
      } catch (UnsatisfiableException e) {
        failure = e;
      }
      if (wanted == 1 && !nodes.isEmpty()) {
        break;
      }
    }
    if (nodes.isEmpty()) {
      throw failure;
    }
    return nodes;
  }

  /** Rules out each denied schema by the first way that leaves some value. */
  private List<Node> denying(Goal goal, SchemaSlot slot) throws UnsatisfiableException {
    Goal settled = new Goal(goal.plain(), List.of(), List.of());
    if (goal.denied().size() == 1
        && goal.denied().get(0) instanceof Map<?, ?> only
        && only.keySet().equals(Set.of("required"))
        && list(only.get("required")).size() > 1) {
      // Of fields that may not all be there, each has its turn to be left out.
      return chosen(
          new Goal(goal.plain(), List.of(SchemaNegation.of(only, refs)), List.of()),
          slot,
          MAX_BRANCHES);
    }
    List<Node> nodes = plain(new Constraints(goal.plain()), slot);
    for (Object denied : goal.denied()) {
      Goal next = null;
      for (Object way : SchemaNegation.of(denied, refs)) {
        try {
          nodes = branches(settled, List.of(way), slot, MAX_BRANCHES);
          next = expand(settled, List.of(way), new ArrayList<>());
          break;
        } catch (UnsatisfiableException e) {
          // The next way may do.
        }
      }
      if (next == null) {
        throw new UnsatisfiableException(
            "found no sure way to fail the schema under 'not' or the other branches of 'oneOf' or 'if'");
      }
      settled = next;
    }
    return nodes;
  }

  @SuppressWarnings("ReferenceEquality") // A schema that is met again adds nothing.
  private Goal expand(Goal known, List<Object> schemas, List<Object> targets)
      throws UnsatisfiableException {
    List<Map<?, ?>> plain = new ArrayList<>(known.plain());
    List<List<Object>> choices = new ArrayList<>(known.choices());
    List<Object> denied = new ArrayList<>(known.denied());
    for (Deque<Object> pending = new ArrayDeque<>(schemas); !pending.isEmpty(); ) {
      Object next = pending.removeFirst();
      if (next.equals(false)) {
        throw new UnsatisfiableException("the schema allows no value");
      }
      if (!(next instanceof Map<?, ?> schema) || plain.stream().anyMatch(seen -> seen == schema)) {
        continue;
      }
      plain.add(schema);
      for (String keyword : SchemaRefs.KEYWORDS) {
        if (schema.get(keyword) instanceof String reference) {
          targets.add(refs.target(schema, reference));
          pending.addLast(targets.get(targets.size() - 1));
        }
      }
      pending.addAll(list(schema.get("allOf")));
      choices.addAll(SchemaBranches.of(schema));
      Object not = schema.get("not");
      if (not != null) {
        denied.add(not);
      }
    }
    return new Goal(plain, choices, denied);
  }

  static List<Object> list(@Nullable Object schemas) {
    return schemas instanceof List<?> list
        ? list.stream().filter(Objects::nonNull).<Object>map(one -> one).toList()
        : List.of();
  }

  private List<Node> plain(Constraints rules, SchemaSlot slot) throws UnsatisfiableException {
    List<Node> nodes = new ArrayList<>();
    UnsatisfiableException failure =
        new UnsatisfiableException(
            "no value has all the types, constants and limits that are asked for");
    List<@Nullable Object> listed = rules.listed().orElse(null);
    for (Object option : listed == null ? rules.types() : listed) {
      try {
        nodes.addAll(
            listed == null
                ? ofType(String.valueOf(option), rules, slot)
                : List.of(checked(option, rules, slot)));
      } catch (UnsatisfiableException e) {
        failure = e;
      }
    }
    if (nodes.isEmpty()) {
      throw failure;
    }
    return examples.apply(nodes, rules, slot, cell -> checked(cell, rules, slot));
  }

  private List<Node> ofType(String type, Constraints rules, SchemaSlot slot)
      throws UnsatisfiableException {
    if (rules.deniesOneOf(type)) {
      throw new UnsatisfiableException(
          "found no sure way to avoid a map or list that 'not' rules out");
    }
    return switch (type) {
      case "object" -> List.of(new SchemaObject(this, rules, slot).node());
      case "array" -> List.of(new SchemaArray(this, rules, slot.item()).node());
      case "string" -> {
        Node text = new Node.Expression(SchemaStrings.expression(slot, rules));
        SchemaStrings.noteUnfollowed(slot, rules, draft);
        yield List.of(text);
      }
      case "boolean" ->
          Stream.of(true, false).filter(rules::accepts).<Node>map(Node.Literal::new).toList();
      case "null" -> rules.accepts(null) ? List.of(new Node.Literal(null)) : List.of();
      default ->
          List.of(
              new Node.Expression(SchemaNumbers.expression(slot, rules, type.equals("integer"))));
    };
  }

  /** A listed value. A map or list is built from one constant for each part, to check each. */
  private Node checked(@Nullable Object cell, Constraints rules, SchemaSlot slot)
      throws UnsatisfiableException {
    if (cell instanceof Map<?, ?> map) {
      Map<Object, Object> pinned = new LinkedHashMap<>();
      map.forEach((key, value) -> pinned.put(key, Collections.singletonMap("const", value)));
      Numeral size = new Numeral(Integer.toString(map.size()));
      Constraints exact =
          rules
              .and(Map.of("properties", pinned, Not.DECLARED, true))
              .and(Map.of("required", List.copyOf(pinned.keySet()), "maxProperties", size));
      return new SchemaObject(this, exact, slot).node();
    }
    if (cell instanceof List<?> list) {
      List<?> pinned = list.stream().map(item -> Collections.singletonMap("const", item)).toList();
      Numeral size = new Numeral(Integer.toString(list.size()));
      Constraints exact =
          rules.and(Map.of("prefixItems", pinned, "minItems", size, "maxItems", size));
      return new SchemaArray(this, exact, slot.item()).node();
    }
    return new Node.Literal(cell);
  }
}
