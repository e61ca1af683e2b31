package dev.spate.generator.internal.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.internal.plan.BlockEmitter;
import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.FaultSelector;
import dev.spate.generator.internal.plan.IndexedSource;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.value.EventBlock;
import dev.spate.generator.internal.value.Frame;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a stream or a table. Lanes take turns at runs of 1,024 indexes. It writes events
 * singly at first, and changes to blocks if the source has them and they would be faster.
 */
public final class IndexedCursor extends SourceCursor {
  private static final int BLOCK = EventBlock.ROWS;

  /** How many events are written singly between requests for blocks. */
  private static final int SAMPLE_EVENTS = 256;

  /** If other streams interrupt more often than this in a sample, blocks are slower. */
  private static final int MAX_TURNS = SAMPLE_EVENTS / 3;

  /** A block takes memory in each lane, so only the first sources of a template get one. */
  private static final int MAX_BLOCKS = 32;

  final IndexedSource indexed;
  final EventOutput event;
  final FaultSelector faults;
  final long start;
  private int lanes = 1;
  private int sampled;
  private int turns;
  private @Nullable BlockLookahead lookahead;

  IndexedCursor(
      IndexedSource indexed,
      int sourceNumber,
      EventOutput event,
      FaultSelector faults,
      long startMicros) {
    super(sourceNumber);
    this.indexed = indexed;
    this.event = event;
    this.faults = faults;
    start = startMicros;
    moveTo(0);
  }

  Schedule schedule() {
    return requireNonNull(indexed.schedule());
  }

  public void moveTo(long next) {
    Schedule schedule = indexed.schedule();
    index = next;
    due = next >= indexed.size() ? NEVER : schedule == null ? start : schedule.due(next);
  }

  @Override
  public boolean step(Frame frame, @Nullable RecordBuffer batch) {
    if (due >= Schedule.HORIZON) {
      throw pastTheHorizon();
    }
    if (batch != null || event.hasState()) {
      frame.reset();
      indexed.slots().enter(frame, index, index, due, due);
      if (event.plan().effects().run(frame)) {
        emit(frame, batch, event, indexed.slots(), faults, index);
      } else if (batch != null) {
        batch.end(EntryKind.UNSENT);
      }
    }
    advance(1);
    return true;
  }

  private void advance(int events) {
    long next = index + events;
    moveTo((next & (BLOCK - 1)) == 0 ? next + (lanes - 1L) * BLOCK : next);
  }

  @Override
  boolean steps(Frame frame, RecordBuffer batch, int count, long before) {
    turns++;
    do {
      int added = lookahead == null ? 0 : lookahead.addTo(batch, index, count - batch.size, before);
      if (added > 0) {
        advance(added);
      } else {
        batch.begin(due, sourceNumber, index);
        step(frame, batch);
        if (lookahead == null && ++sampled == SAMPLE_EVENTS) {
          considerBlocks(frame);
        }
      }
    } while (due < before && batch.size < count && batch.hasRoomForBytes());
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // Blocks stand in only for the template's own emitter.
  private void considerBlocks(Frame frame) {
    TopicEmitter output = event.output();
    if (turns <= MAX_TURNS
        && sourceNumber < MAX_BLOCKS
        && output != null
        && output.emitter() == event.plan().emitter()) {
      Optional<BlockEmitter> blocks = faults.varies() ? Optional.empty() : indexed.blocks().get();
      lookahead =
          blocks.map(emitter -> new BlockLookahead(this, output, emitter, frame)).orElse(null);
    }
    sampled = 0;
    turns = 0;
  }

  @Override
  public SourceCursor forLane(int lane, int count) {
    IndexedCursor cursor = new IndexedCursor(indexed, sourceNumber, event, faults, start);
    cursor.lanes = count;
    cursor.moveTo(lane == 0 ? index : (index / BLOCK + lane) * BLOCK);
    return cursor;
  }

  @Override
  public EventPlan nextEvent() {
    return event.plan();
  }

  @Override
  String describe() {
    return (indexed.isTable() ? "row " : "event ") + index + " of " + indexed.name();
  }
}
