package dev.spate.generator.internal.slice;

import dev.spate.generator.BadInputException;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Fault;
import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.run.EntryKind;
import dev.spate.generator.internal.run.RecordBuffer;
import dev.spate.generator.internal.run.RunPlan;
import dev.spate.generator.internal.run.SourceCursor;
import dev.spate.generator.internal.value.Frame;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the records of a {@link Slice}, one at a time and only forward. Sorting the records of
 * all slices by {@link #recordPosition} gives the order of the output. One thread owns a cursor.
 */
public final class SliceCursor {
  /** Where a row begins in the bytes that {@link #row} gives. */
  public static final int ROW_OFFSET = BinaryRowWriter.MARGIN;

  private final SourceCursor cursor;
  private final boolean isTable;
  private final Set<Fault> faults;
  private final Set<EventPlan> counted;
  private final Frame frame;
  private final RecordBuffer batch;
  private final long[] byKind = new long[EntryKind.FOLLOWER];
  private int record;
  private int nth;
  private long lastDue;
  private long lastIndex;
  private int recordsAtOnce;

  SliceCursor(RunPlan plan, RecordSource source, Set<EventPlan> counted, SourceCursor cursor) {
    this.counted = counted;
    this.cursor = cursor;
    isTable = source.isTable();
    faults = source.faults().kinds();
    frame = new Frame(plan.compiled().slotCount() + 1); // The last slot is BinaryRowWriter's.
    batch = plan.stepBuffer();
  }

  /** The position of the next step, or {@link RunPosition#END}. */
  RunPosition position() {
    return cursor.due == SourceCursor.NEVER
        ? RunPosition.END
        : new RunPosition(due(), cursor.sourceNumber, cursor.index, nth);
  }

  private long due() {
    return isTable ? RunPosition.TABLES : cursor.due;
  }

  public boolean isBefore(RunPosition position) {
    return cursor.due != SourceCursor.NEVER
        && (due() != position.due() ? due() < position.due() : position().isBefore(position));
  }

  /** Takes the next step without writing it, and says whether it was an event. */
  public boolean skip() {
    return step(null);
  }

  /** Moves to the next record before {@code until}, and says whether there is one. */
  public boolean next(RunPosition until) {
    while (true) {
      while (++record < batch.size) {
        if (EntryKind.isRecord(batch.kind(record))) {
          recordsAtOnce++;
          return true;
        }
      }
      record = -1;
      batch.clear();
      if (!isBefore(until)) {
        return false;
      }
      batch.begin(cursor.due, cursor.sourceNumber, cursor.index);
      boolean counts = counted.contains(cursor.nextEvent());
      if (step(batch) && counts) {
        byKind[batch.kind(0)]++;
      }
    }
  }

  private boolean step(@Nullable RecordBuffer target) {
    lastDue = due();
    lastIndex = cursor.index;
    recordsAtOnce = nth == 0 ? 0 : recordsAtOnce;
    try {
      boolean sent = cursor.step(frame, target);
      nth = due() == lastDue && cursor.index == lastIndex ? nth + 1 : 0;
      return sent;
    } catch (BadInputException e) {
      throw cursor.atThisStep(e);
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

  /** The position of the record's step, but counting records where that counts steps. */
  public RunPosition recordPosition() {
    return new RunPosition(lastDue, cursor.sourceNumber, lastIndex, recordsAtOnce);
  }

  /**
   * After {@link SlicePlanner#writingRows}, the record's row. A tombstone or malformed one has
   * none.
   */
  public byte @Nullable [] row() {
    return batch.kind(record) == EntryKind.MALFORMED ? null : batch.value(record);
  }

  /** What {@link #next} has passed since this was last called. */
  public SliceCounts takeCounts() {
    long count = LongStream.of(byKind).sum();
    Map<Fault, Long> spoiled = new TreeMap<>();
    faults.forEach(fault -> spoiled.put(fault, byKind[EntryKind.of(fault)]));
    Arrays.fill(byKind, 0);
    return new SliceCounts(isTable ? 0 : count, isTable ? count : 0, spoiled);
  }
}
