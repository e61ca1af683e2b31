package dev.spate.generator.internal.plan;

import dev.spate.generator.internal.expression.EventSlots;
import dev.spate.generator.internal.schedule.Rate;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.value.Eval;
import dev.spate.generator.internal.value.SpecializedCode;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.value.Writer;
import dev.spate.generator.internal.yaml.Position;
import java.util.List;
import java.util.Optional;

/**
 * A state machine, of which each index is an instance.
 *
 * @param slots say which instance is being computed
 * @param stepSlots say which step is being computed
 * @param initial the values of the first step's variables in a new instance
 * @param keptLets packs the last of any step's variables, once a step has written its event
 */
public record Flow(
    String name,
    Position position,
    Schedule schedule,
    Optional<Rate> rate,
    long size,
    EventSlots slots,
    EventSlots stepSlots,
    int visitSlot,
    List<Eval> initial,
    boolean letsHaveState,
    List<Step> steps,
    SpecializedCode<Writer> keptLets,
    FaultSelector faults)
    implements RecordSource {
  /** Where a transition points when the instance ends. */
  public static final int END = -1;

  /** A let that uses state, is set or is kept, or a part of {@code prev} that some step names. */
  public record Variable(Type type, int slot) {}

  /**
   * One state.
   *
   * @param targets the position of each step that may follow, or {@link #END}
   * @param next chooses a transition. Unless the instance ends, it writes a word with the position
   *     of the next step, a word with the wait in microseconds, and that step's packed variables.
   */
  public record Step(
      String name,
      List<Variable> variables,
      EventPlan event,
      List<Integer> targets,
      SpecializedCode<Writer> next) {}

  /** The same flow, in which only this many instances begin. */
  public Flow first(long instances) {
    return new Flow(
        name,
        position,
        schedule,
        rate,
        instances,
        slots,
        stepSlots,
        visitSlot,
        initial,
        letsHaveState,
        steps,
        keptLets,
        faults);
  }

  @Override
  public List<EventPlan> events() {
    return steps.stream().map(Step::event).toList();
  }

  @Override
  public boolean hasState() {
    return letsHaveState || RecordSource.super.hasState();
  }
}
