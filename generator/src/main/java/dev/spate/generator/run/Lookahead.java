package dev.spate.generator.run;

import dev.spate.generator.plan.BlockEmitter;
import dev.spate.generator.plan.Faults;
import dev.spate.generator.plan.Series;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Block;
import dev.spate.generator.value.Frame;
import java.util.stream.LongStream;

/**
 * A series' next events, computed as a block and handed out as their turn comes. It declines what
 * is out of the ordinary, which the cursor then writes singly: a spoiled event, and all from the
 * first block that fails, so that an error is met at its own event and names its field.
 */
final class Lookahead {
  /** How far one call may take a batch past its size in bytes. Larger events gain nothing here. */
  private static final int MAX_BYTES = 1 << 16;

  /** The JIT vectorises a loop that reads these, and not one that uses its counter. */
  private static final long[] COUNTING = LongStream.range(0, Block.ROWS).toArray();

  private final Series series;
  private final int place;
  private final Outlet outlet;
  private final Faults faults;
  private final long start;
  private final BlockEmitter emitter;
  private final Block block;
  private long first;
  private int rowsAtOnce;
  private boolean givenUp;

  Lookahead(
      Series series,
      int place,
      Outlet outlet,
      Faults faults,
      long startMicros,
      BlockEmitter emitter,
      Frame frame) {
    this.series = series;
    this.place = place;
    this.outlet = outlet;
    this.faults = faults;
    start = startMicros;
    this.emitter = emitter;
    block = new Block(emitter.cellCount(), frame);
  }

  /**
   * Adds event {@code index} and those after it that are due before {@code before}, {@code most} at
   * most and none past a multiple of {@link Block#ROWS}. Returns how many, which may be none.
   */
  int addTo(Batch batch, long index, int most, long before) {
    givenUp = givenUp || (index >= first + block.size() && !compute(index));
    if (givenUp) {
      return 0;
    }
    int from = (int) (index - first);
    int to = Math.min(block.size(), from + Math.min(most, rowsAtOnce));
    if (Block.DUE.at(block.cells, to - 1) >= before) {
      int end = to;
      to = from + 1;
      while (to < end && Block.DUE.at(block.cells, to) < before) {
        to++;
      }
    }
    int count = faults.soundEvents(index, to - from);
    if (count > 0) {
      batch.add(outlet, place, emitter, block, from, from + count);
    }
    return count;
  }

  private boolean compute(long index) {
    first = index;
    int rows = (int) Math.min(Block.ROWS - index % Block.ROWS, series.size() - index);
    long[] cells = block.cells;
    progression(Block.INDEX.first(), rows, index, 1);
    Schedule schedule = series.schedule();
    long gap = schedule == null ? 0 : schedule.steadyGap(index + rows - 1);
    if (schedule == null || gap >= 0) {
      progression(Block.DUE.first(), rows, schedule == null ? start : schedule.due(index), gap);
    } else {
      for (int row = 0; row < rows; row++) {
        cells[Block.DUE.first() + row] = schedule.due(index + row);
      }
    }
    try {
      block.compute(emitter.step(), rows);
    } catch (RuntimeException e) {
      return false;
    }
    rowsAtOnce = (int) (MAX_BYTES / emitter.width(block));
    return rowsAtOnce > 0 && Block.DUE.at(cells, rows - 1) < Schedule.HORIZON;
  }

  private void progression(int firstCell, int rows, long from, long step) {
    long[] cells = block.cells;
    for (int row = 0; row < rows; row++) {
      cells[firstCell + row] = from + step * COUNTING[row];
    }
  }
}
