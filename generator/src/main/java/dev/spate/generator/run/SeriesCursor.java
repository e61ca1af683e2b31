package dev.spate.generator.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.plan.Faults;
import dev.spate.generator.plan.Series;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Frame;
import org.jspecify.annotations.Nullable;

/** Walks a stream or a table. Lanes take turns at blocks of indexes, which merge in long runs. */
final class SeriesCursor extends Cursor {
  private static final int BLOCK = 256;

  private final Series series;
  private final Outlet outlet;
  private final Faults faults;
  private final long start;
  private int lanes = 1;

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
    long next = index + 1;
    moveTo((next & (BLOCK - 1)) == 0 ? next + (lanes - 1L) * BLOCK : next);
    return true;
  }

  @Override
  boolean steps(Frame frame, Batch batch, int count, long before) {
    do {
      batch.begin(due, place, index);
      step(frame, batch);
    } while (due < before && batch.size < count && batch.hasRoomForBytes());
    return true;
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
