package dev.spate.generator.plan;

import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Clock;
import dev.spate.generator.expression.Compilation;
import dev.spate.generator.expression.Field;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.schedule.Rate;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compiles a flow. */
record Flows(Compilation compilation, Schedules schedules, Emitters emitters) {
  private static final int MAX_ROUNDS = 12;
  private static final List<String> KEYS =
      Emitters.keysWith("rate", "count", "stagger", "shape", "faults", "let", "steps");

  Flow compile(Mapping.Entry entry) {
    String owner = "the flow '" + entry.name() + "'";
    Mapping flow = entry.value().mapping(owner).allowing("a flow", KEYS);
    Optional<Node> count = flow.find("count");
    for (String key : count.isPresent() ? List.of("rate", "shape") : List.of("stagger")) {
      if (flow.has(key)) {
        throw flow.require(key, owner)
            .position()
            .error("a flow has either 'rate' (with 'shape') or 'count' (with 'stagger')");
      }
    }
    Schedule schedule =
        count.isEmpty()
            ? schedules.compile(entry.name(), flow)
            : new Schedule(
                compilation.startMicros(),
                Rate.every(
                    flow.find("stagger").map(node -> node.durationMicros("'stagger'")).orElse(0L)),
                null);
    Mapping stepNodes = flow.require("steps", owner).mapping("'steps'");
    if (stepNodes.entries().isEmpty()) {
      throw stepNodes.position().error(owner + " needs a step");
    }

    Clock clock = Clock.allocate(compilation);
    Clock stepClock = Clock.allocate(compilation);
    int visitSlot = compilation.allocate(1);
    Scope scope = Scope.root(compilation, entry.name(), clock, schedule);
    Field root = Field.root(entry.name(), flow);
    Map<String, Binding> lets = scope.lets(flow, root);
    for (Mapping.Entry let : flow.section("let")) {
      if (let.name().equals("visit") || let.name().equals("prev")) {
        throw let.position()
            .error("a let may not shadow '" + let.name() + "'; give it another name");
      }
    }
    List<String> names = List.copyOf(stepNodes.byName().keySet());

    // What a step sets or sends can widen the type of what an earlier one reads, so the steps are
    // compiled again until the types settle.
    FlowState state = FlowState.first(compilation, lets, stepNodes);
    List<StepDraft> drafts;
    for (int round = 0; ; round++) {
      drafts = new ArrayList<>();
      for (Mapping.Entry step : stepNodes.entries()) {
        Scope stepScope = scope.step(step.name(), stepClock);
        stepScope.defineContext("visit", () -> Value.slot(Type.INTEGER, visitSlot));
        drafts.add(new StepDraft(entry.name(), step, names, stepScope, state));
      }
      FlowState next = state.after(drafts, stepNodes.position());
      if (next.hasSameTypes(state)) {
        break;
      }
      if (round == MAX_ROUNDS) {
        throw stepNodes
            .position()
            .error("the state of " + owner + " holds itself, and so would grow with every step");
      }
      state = next;
    }
    FlowGraph.check(entry, drafts, count.isEmpty());

    // Keys and headers can name prev too, so they come before the list of what is remembered.
    List<@Nullable Emitter> senders = new ArrayList<>();
    for (StepDraft draft : drafts) {
      senders.add(draft.emitter(emitters, entry, flow));
    }
    List<Flow.Step> steps = new ArrayList<>();
    for (StepDraft draft : drafts) {
      steps.add(
          new Flow.Step(
              senders.get(steps.size()), draft.choice(), draft.transitions(), state.kept(draft)));
    }
    List<Type> values =
        drafts.stream()
            .flatMap(draft -> draft.body().stream())
            .map(body -> body.whole().type())
            .toList();
    return new Flow(
        entry.name(),
        entry.position(),
        schedule,
        count.isEmpty() ? Optional.of(Schedules.rate(flow)) : Optional.empty(),
        count.map(node -> node.whole("'count'", 1, 1_000_000_000)).orElse(Schedule.HORIZON),
        clock,
        stepClock,
        visitSlot,
        state.variables(),
        steps,
        Faults.compile(
            flow, compilation.key(entry.name()), scope.step("", stepClock), root, values));
  }
}
