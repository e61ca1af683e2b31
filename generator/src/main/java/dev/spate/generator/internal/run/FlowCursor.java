package dev.spate.generator.internal.run;

import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.FaultSelector;
import dev.spate.generator.internal.plan.Flow;
import dev.spate.generator.internal.random.Draws;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.text.Bytes;
import dev.spate.generator.internal.value.Frame;
import dev.spate.generator.internal.value.ValuePacker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps through a flow's instances in time order. Of n lanes, each has every nth instance. */
final class FlowCursor extends SourceCursor {
  private static final int MAX_STEPS_AT_ONCE = 100_000;
  private static final int STATE_OFFSET = 2 * Long.BYTES;

  private final Flow flow;
  private final EventOutput[] events;
  private final FaultSelector faults;
  private final OpenInstances open = new OpenInstances();
  private final ValuePacker packer = new ValuePacker();

  /** What {@link Flow.Step#next} wrote. */
  private final Bytes next = new Bytes();

  private int lanes = 1;
  private long nextIndex;
  private long nextBegins;
  private int stepsAtOnce;

  /** {@code events} has one for each step. */
  FlowCursor(Flow flow, int sourceNumber, EventOutput[] events, FaultSelector faults) {
    super(sourceNumber);
    this.flow = flow;
    this.events = events;
    this.faults = faults;
    beginAt(0);
    findNextStep();
  }

  private void beginAt(long instance) {
    nextIndex = instance;
    nextBegins = instance < flow.size() ? flow.schedule().due(instance) : NEVER;
  }

  /** On a tie an open instance goes first, because its index is lower. */
  private void findNextStep() {
    due = Math.min(open.dueAt(0), nextBegins);
    index = open.size() > 0 && open.dueAt(0) == due ? open.at(0).index : nextIndex;
  }

  @Override
  public boolean step(Frame frame, @Nullable RecordBuffer batch) {
    if (due >= Schedule.HORIZON) {
      throw pastTheHorizon();
    }
    boolean isNew = index == nextIndex;
    OpenInstances.Instance instance = isNew ? new OpenInstances.Instance(index, due) : open.at(0);
    long seedBits = Draws.at(Draws.mix(index), instance.visit);
    enter(frame, instance, seedBits);
    EventOutput event = events[instance.step];
    event.plan().effects().run(frame);

    // The next step is chosen first, so that a late time changes nothing but this event.
    next.size(0);
    flow.steps().get(instance.step).next().code().write(frame, next);
    int to = Flow.END;
    long wait = 0;
    if (next.size() > 0) {
      to = (int) next.wordAt(0);
      wait = next.wordAt(Long.BYTES);
    }
    stepsAtOnce = to != Flow.END && wait == 0 ? stepsAtOnce + 1 : 0;
    if (stepsAtOnce > MAX_STEPS_AT_ONCE) {
      throw flow.position()
          .error(
              "an instance took "
                  + MAX_STEPS_AT_ONCE
                  + " steps in no time; a loop needs an 'after' above 0");
    }
    emit(frame, batch, event, flow.stepSlots(), faults, seedBits);
    if (to != Flow.END) {
      flow.keptLets().code().write(frame, next);
      saveState(instance);
    }
    instance.step = to;
    instance.visit++;
    if (isNew) {
      beginAt(nextIndex + lanes);
      if (to != Flow.END) {
        open.add(instance, due + wait);
      }
    } else if (to != Flow.END) {
      open.replaceFirst(instance, due + wait);
    } else {
      open.removeFirst();
    }
    findNextStep();
    return event.isSent();
  }

  private void enter(Frame frame, OpenInstances.Instance instance, long seedBits) {
    frame.reset();
    flow.slots().enter(frame, index, index, instance.begun, instance.begun);
    flow.stepSlots().enter(frame, seedBits, index, due, due);
    frame.slots[flow.visitSlot()] = instance.visit;
    byte[] state = instance.state;
    if (state != null) {
      packer.open(state);
    }
    List<Flow.Variable> variables = flow.steps().get(instance.step).variables();
    for (int i = 0; i < variables.size(); i++) {
      Flow.Variable variable = variables.get(i);
      frame.slots[variable.slot()] =
          state == null ? flow.initial().get(i).eval(frame) : packer.unpack(variable.type(), frame);
    }
  }

  private void saveState(OpenInstances.Instance instance) {
    int length = next.size() - STATE_OFFSET;
    if (length > 0) {
      if (instance.state == null || instance.state.length != length) {
        instance.state = new byte[length];
      }
      System.arraycopy(next.array(), STATE_OFFSET, instance.state, 0, length);
    }
  }

  @Override
  public SourceCursor forLane(int lane, int count) {
    FlowCursor cursor = new FlowCursor(flow, sourceNumber, events, faults);
    cursor.lanes = count;
    for (int position = 0; position < open.size(); position++) {
      if (open.at(position).index % count == lane) {
        cursor.open.add(open.at(position), open.dueAt(position));
      }
    }
    cursor.beginAt(nextIndex + Math.floorMod(lane - nextIndex, count));
    cursor.findNextStep();
    cursor.stepsAtOnce = cursor.index == index ? stepsAtOnce : 0;
    return cursor;
  }

  @Override
  public EventPlan nextEvent() {
    return events[index == nextIndex ? 0 : open.at(0).step].plan();
  }

  @Override
  String describe() {
    return "instance " + index + " of " + flow.name();
  }
}
