package dev.spate.generator.internal.run;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Fault;
import dev.spate.generator.TemplateException;
import dev.spate.generator.internal.expression.EventSlots;
import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.FaultSelector;
import dev.spate.generator.internal.value.Frame;
import org.jspecify.annotations.Nullable;

/** Steps through a table, stream or flow, or one lane of it. One thread owns it. */
public abstract class SourceCursor {
  public static final long NEVER = Long.MAX_VALUE;

  /** The source's position in the file, which orders events that are due together. */
  public final int sourceNumber;

  /** When the next step is due, or {@link #NEVER}. */
  public long due;

  /** The index of the event or instance whose step is next. */
  public long index;

  SourceCursor(int sourceNumber) {
    this.sourceNumber = sourceNumber;
  }

  /**
   * Takes the next step, and says whether it was an event. It is written to {@code batch}, if there
   * is one.
   */
  public abstract boolean step(Frame frame, @Nullable RecordBuffer batch);

  /**
   * Takes one step into the batch, or as many as are due before {@code before} and fit in {@code
   * count} entries. Says whether they were events.
   */
  boolean steps(Frame frame, RecordBuffer batch, int count, long before) {
    batch.begin(due, sourceNumber, index);
    return step(frame, batch);
  }

  /** A cursor over one lane's part of the remaining steps. */
  public abstract SourceCursor forLane(int lane, int lanes);

  /** What the next step does. */
  public abstract EventPlan nextEvent();

  /** Names the next step, for an error. */
  abstract String describe();

  /** The failure, saying which event it happened in. It keeps its place in the template. */
  public final TemplateException atThisStep(BadInputException failure) {
    String step = " (at " + describe() + ")";
    return failure instanceof TemplateException e
        ? new TemplateException(e.file(), e.line(), e.column(), e.reason() + step, e)
        : new TemplateException("", 0, 0, failure.getMessage() + step, failure);
  }

  final boolean precedes(SourceCursor other) {
    return due < other.due || (due == other.due && sourceNumber < other.sourceNumber);
  }

  /**
   * Writes the event whose index and time are in {@code slots} and then its children, if there is a
   * batch. Its effects have run, and those of the children run here.
   */
  final void emit(
      Frame frame,
      @Nullable RecordBuffer batch,
      EventOutput event,
      EventSlots slots,
      FaultSelector faults,
      long seedBits) {
    int first = batch == null ? 0 : batch.size;
    TopicEmitter output = event.output();
    if (batch != null && output != null) {
      write(frame, batch, output, slots, faults, seedBits);
    } else if (batch != null && event.isSent()) {
      batch.end(EntryKind.UNSENT);
    }
    if (!event.children().isEmpty()) {
      try {
        event.followWithChildren(frame.withItemsUncounted(), batch);
      } catch (RuntimeException e) {
        if (batch != null) {
          batch.size = first; // The event fails as a whole, even if it is the run's last.
        }
        throw e;
      }
    }
  }

  /** Writes the event's own record, with its fault if it has one. */
  private void write(
      Frame frame,
      RecordBuffer batch,
      TopicEmitter output,
      EventSlots slots,
      FaultSelector faults,
      long seedBits) {
    Fault fault = faults.of(frame, seedBits);
    if (fault == null) {
      batch.add(output, frame);
      return;
    }
    long time = due;
    if (fault == Fault.LATE) {
      time -= faults.lateByMicros(frame);
      slots.enter(frame.withItemsUncounted(), seedBits, index, due, time);
    }
    batch.addSpoiled(output, frame, time, fault, faults.draw(seedBits));
    if (fault == Fault.LATE) {
      slots.enter(frame, seedBits, index, due, due); // Its children are on time.
    }
  }

  static BadInputException pastTheHorizon() {
    return new BadInputException(
        "at this rate the event is due over 140,000 years from now, where time ends; raise the rate");
  }
}
