package dev.spate.generator.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.plan.Faults;
import dev.spate.generator.plan.Series;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Block;
import dev.spate.generator.value.Frame;
import org.jspecify.annotations.Nullable;

/** Walks a stream or a table. Lanes take turns at blocks of indexes, which merge in long runs. */
final class SeriesCursor extends Cursor {
  private static final int BLOCK = Block.ROWS;

  /** How many events are written singly between requests for blocks. */
  private static final int TRIAL = 256;

  /** Among streams that take turns more often than this in a trial, blocks are slower. */
  private static final int MAX_TURNS = TRIAL / 3;

  /** Each lane has a block for each series, so only the first few of a template get one. */
  private static final int MAX_BLOCKS = 32;

  private final Series series;
  private final Outlet outlet;
  private final Faults faults;
  private final long start;
  private int lanes = 1;
  private int tried;
  private int turns;
  private @Nullable Lookahead ahead;

  SeriesCursor(Series series, int place, Outlet outlet, Faults faults, long startMicros) {
    super(place);
    this.series = series;
    this.outlet = outlet;
    this.faults = faults;
    start = startMicros;
    moveTo(0);
  }

  Schedule schedule() {
    return requireNonNull(series.schedule());
  }

  void moveTo(long next) {
    Schedule schedule = series.schedule();
    index = next;
    due = next >= series.size() ? NEVER : schedule == null ? start : schedule.due(next);
  }

  @Override
  boolean step(Frame frame, @Nullable Batch batch) {
    if (due >= Schedule.HORIZON) {
      throw pastTheHorizon();
    }
    if (batch != null) {
      frame.reset();
      series.clock().enter(frame, index, index, due, due);
      emit(frame, batch, outlet, series.clock(), faults, index);
    }
    advance(1);
    return true;
  }

  private void advance(int events) {
    long next = index + events;
    moveTo((next & (BLOCK - 1)) == 0 ? next + (lanes - 1L) * BLOCK : next);
  }

  @Override
  boolean steps(Frame frame, Batch batch, int count, long before) {
    turns++;
    do {
      int added = ahead == null ? 0 : ahead.addTo(batch, index, count - batch.size, before);
      if (added > 0) {
        advance(added);
      } else {
        batch.begin(due, place, index);
        step(frame, batch);
        if (ahead == null && ++tried == TRIAL) {
          endTrial(frame);
        }
      }
    } while (due < before && batch.size < count && batch.hasRoomForBytes());
    return true;
  }

  private void endTrial(Frame frame) {
    if (turns <= MAX_TURNS && place < MAX_BLOCKS) {
      ahead =
          series
              .blocks()
              .get()
              .map(emitter -> new Lookahead(series, place, outlet, faults, start, emitter, frame))
              .orElse(null);
    }
    tried = 0;
    turns = 0;
  }

  @Override
  Cursor share(int lane, int count) {
    SeriesCursor share = new SeriesCursor(series, place, outlet, faults, start);
    share.lanes = count;
    share.moveTo(lane == 0 ? index : (index / BLOCK + lane) * BLOCK);
    return share;
  }

  @Override
  String describe() {
    return (series.isTable() ? "row " : "event ") + index + " of " + series.name();
  }
}
