package dev.spate.generator.internal.plan;

import dev.spate.generator.internal.expression.CompilationContext;
import dev.spate.generator.internal.expression.EventSlots;
import dev.spate.generator.internal.expression.FieldPath;
import dev.spate.generator.internal.expression.Mistakes;
import dev.spate.generator.internal.expression.NamedValue;
import dev.spate.generator.internal.expression.Scope;
import dev.spate.generator.internal.schedule.Rate;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.value.Value;
import dev.spate.generator.internal.yaml.YamlMap;
import dev.spate.generator.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles a flow. */
record FlowCompiler(
    CompilationContext compilation, ScheduleCompiler schedules, EventCompiler events) {
  private static final int SPARE_ROUNDS = 5;
  private static final int MAX_STEPS = 200;
  private static final List<String> KEYS =
      EmitterCompiler.keysWith("rate", "count", "stagger", "shape", "faults", "let", "steps");

  Flow compile(YamlMap.Entry entry) {
    String owner = "the flow '" + entry.name() + "'";
    Mistakes mistakes = compilation.mistakes();
    YamlMap flow = mistakes.allowing(entry.value().mapping(owner), "a flow", KEYS);
    Optional<YamlNode> count = flow.find("count");
    for (String key : count.isPresent() ? List.of("rate", "shape") : List.of("stagger")) {
      if (flow.has(key)) {
        throw flow.require(key, owner)
            .error("a flow has either 'rate' (with 'shape') or 'count' (with 'stagger')");
      }
    }
    long stagger = flow.find("stagger").map(node -> node.durationMicros("'stagger'")).orElse(0L);
    Schedule schedule =
        count.isEmpty()
            ? schedules.compile(entry.name(), flow)
            : new Schedule(compilation.startMicros(), Rate.every(stagger), null);
    YamlMap stepNodes = flow.require("steps", owner).mapping("'steps'");
    if (stepNodes.entries().isEmpty() || stepNodes.entries().size() > MAX_STEPS) {
      throw stepNodes.error(owner + " needs from 1 to " + MAX_STEPS + " steps");
    }

    EventSlots slots = EventSlots.allocate(compilation);
    EventSlots stepSlots = EventSlots.allocate(compilation);
    int visitSlot = compilation.allocate(1);
    Scope scope = Scope.root(compilation, entry.name(), slots, schedule);
    FieldPath root = FieldPath.root(entry.name(), flow);
    Map<String, NamedValue> lets = scope.lets(flow, root);
    for (YamlMap.Entry let : flow.section("let")) {
      if (let.name().equals("visit") || let.name().equals("prev")) {
        throw let.error("a let may not shadow '" + let.name() + "'; give it another name");
      }
    }
    List<String> names = List.copyOf(stepNodes.byName().keySet());

    FlowState state = new FlowState(compilation, lets, scope.effects(), stepNodes);
    List<StepCompiler> compilers = new ArrayList<>();
    int rounds = 0;
    do {
      if (rounds++ > SPARE_ROUNDS + names.size()) {
        throw stepNodes.error(
            "the state of " + owner + " holds itself, and so would grow with every step");
      }
      compilers.clear();
      for (YamlMap.Entry step : stepNodes.entries()) {
        Scope stepScope = scope.step(step.name(), stepSlots).withEffects();
        stepScope.defineContext("visit", () -> Value.slot(Type.INTEGER, visitSlot));
        mistakes
            .attempt(
                () ->
                    step.locating(
                        () -> new StepCompiler(entry.name(), step, names, stepScope, state)))
            .ifPresent(compilers::add);
      }
      if (compilers.size() < names.size()) {
        throw new Mistakes.FollowOn();
      }
    } while (!state.settle());
    if (compilers.stream().allMatch(step -> step.hasEveryEdge)) {
      mistakes.check(() -> FlowGraphCheck.check(entry, compilers, count.isEmpty()));
    }

    // Keys and headers can name prev too, so they come before the list of what is remembered.
    List<EventPlan> plans =
        compilers.stream().map(step -> step.event(events, entry, flow)).toList();
    List<Flow.Step> steps = new ArrayList<>();
    for (StepCompiler compiler : compilers) {
      List<Flow.Variable> variables = state.variables(compiler.number);
      steps.add(
          new Flow.Step(
              compiler.name(),
              variables,
              plans.get(compiler.number),
              compiler.targets,
              compiler.next(state)));
      compilation.publish(entry.name(), compiler.name(), compiler.pastEvents());
    }
    List<Type> values =
        compilers.stream()
            .flatMap(compiler -> compiler.body.stream())
            .map(body -> body.whole().type())
            .toList();
    return new Flow(
        entry.name(),
        entry.position(),
        schedule,
        count.isEmpty() ? Optional.of(ScheduleCompiler.rate(flow)) : Optional.empty(),
        count.map(node -> node.whole("'count'", 1, 1_000_000_000)).orElse(Schedule.HORIZON),
        slots,
        stepSlots,
        visitSlot,
        state.initial(),
        scope.effects().hasState(),
        steps,
        state.keptLets.packing(),
        FaultSelector.compile(
            flow, compilation.key(entry.name()), scope.step("", stepSlots), root, values));
  }
}
