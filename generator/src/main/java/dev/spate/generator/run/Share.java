package dev.spate.generator.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Fault;
import dev.spate.generator.TemplateException;
import dev.spate.generator.Topic;
import dev.spate.generator.plan.Emitter;
import dev.spate.generator.plan.Flow;
import dev.spate.generator.plan.Origin;
import dev.spate.generator.plan.Plan;
import dev.spate.generator.plan.Series;
import dev.spate.generator.slice.Mark;
import dev.spate.generator.slice.Tally;
import dev.spate.generator.value.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a table, a stream, or one lane of a flow's instances, a record at a time and only forward.
 * It merges nothing: whoever needs the order of the output sorts by the marks. One thread owns it.
 */
public final class Share {
  private final Cursor cursor;
  private final boolean isTable;
  private final Set<Fault> faults;
  private final Frame frame;
  private final Batch batch;
  private final long[] byKind = new long[Batch.COPY];
  private int record;
  private int nth;
  private long lastDue;
  private long lastIndex;
  private int lastNth;

  /**
   * Begins at the origin's first step. The frame has one slot after the plan's, for the emitters.
   *
   * @param written gives the emitter to use in place of each of the plan's, or null to send nothing
   */
  public Share(
      Plan plan, int place, int lane, int lanes, Function<Emitter, @Nullable Emitter> written) {
    Origin origin = plan.origins().get(place);
    IdentityHashMap<Emitter, Outlet> outlets = new IdentityHashMap<>();
    List<Outlet> numbered = new ArrayList<>();
    for (Emitter emitter : origin.emitters()) {
      Emitter used = written.apply(emitter);
      if (used != null) {
        Topic topic = requireNonNull(plan.topics().get(emitter.topic()));
        numbered.add(new Outlet(numbered.size(), used, topic));
        outlets.put(emitter, numbered.get(numbered.size() - 1));
      }
    }
    if (origin instanceof Flow flow) {
      Outlet[] byStep =
          flow.steps().stream().map(step -> outlets.get(step.emitter())).toArray(Outlet[]::new);
      cursor = new FlowCursor(flow, place, byStep, flow.faults()).share(lane, lanes);
    } else {
      cursor =
          new SeriesCursor(
              (Series) origin, place, numbered.get(0), origin.faults(), plan.startMicros());
    }
    isTable = origin instanceof Series series && series.isTable();
    faults = origin.faults().kinds();
    frame = new Frame(plan.slotCount() + 1);
    batch = new Batch(numbered.toArray(Outlet[]::new), 1);
  }

  /** Moves a table or a stream to an index, at no cost. */
  public void moveTo(long index) {
    ((SeriesCursor) cursor).moveTo(index);
  }

  /** The mark of the next step, or {@link Mark#END}. */
  public Mark mark() {
    return cursor.due == Cursor.NEVER ? Mark.END : new Mark(due(), cursor.place, cursor.index, nth);
  }

  private long due() {
    return isTable ? Mark.TABLES : cursor.due;
  }

  /** Whether the next step comes before the mark. */
  public boolean isBefore(Mark mark) {
    return cursor.due != Cursor.NEVER
        && (due() != mark.due() ? due() < mark.due() : mark().isBefore(mark));
  }

  /** Takes the next step without writing it, and says whether it was an event. */
  public boolean skip() {
    return step(null);
  }

  /** Moves to the next record before the mark, and says whether there is one. */
  public boolean next(Mark until) {
    if (++record < batch.size) {
      return true; // A duplicate's copy.
    }
    record = 0;
    batch.clear();
    while (isBefore(until)) {
      batch.begin(cursor.due, cursor.place, cursor.index);
      if (step(batch)) {
        byKind[batch.kind(0)]++;
        if (batch.kind(0) != Batch.DROPPED) {
          return true;
        }
        batch.clear();
      }
    }
    return false;
  }

  private boolean step(@Nullable Batch target) {
    lastDue = due();
    lastIndex = cursor.index;
    lastNth = nth;
    try {
      boolean sent = cursor.step(frame, target);
      nth = due() == lastDue && cursor.index == lastIndex ? nth + 1 : 0;
      return sent;
    } catch (BadInputException e) {
      throw new TemplateException(e.getMessage() + " (at " + cursor.describe() + ")", e);
    }
  }

  /** Holds the record that {@link #next} moved to, until it is called again. */
  public EventBatch batch() {
    return batch;
  }

  /** Where in the batch the record is. */
  public int record() {
    return record;
  }

  /** The mark of the record, which a duplicate shares with its original. */
  public Mark recordMark() {
    return new Mark(lastDue, cursor.place, lastIndex, lastNth);
  }

  public boolean isMalformed() {
    return batch.kind(record) == Batch.kindOf(Fault.MALFORMED);
  }

  /** What {@link #next} has passed since this was last called. */
  public Tally takeTally() {
    long count = LongStream.of(byKind).sum();
    Map<Fault, Long> spoiled = new TreeMap<>();
    faults.forEach(fault -> spoiled.put(fault, byKind[Batch.kindOf(fault)]));
    Arrays.fill(byKind, 0);
    return new Tally(isTable ? 0 : count, isTable ? count : 0, spoiled);
  }
}
