package dev.spate.generator.slice;

import dev.spate.generator.TemplateException;
import dev.spate.generator.run.Share;
import dev.spate.generator.schedule.Schedule;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Cuts the output into rounds of bounded size, one after another. A round has at most {@code size}
 * records of tables and streams, and about as many steps of each flow: one lane is replayed here,
 * and stands for the others.
 */
public final class Rounds {
  private final Timeline timeline;
  private final long size;
  private final List<Scout> scouts;

  public Rounds(Timeline timeline, long size, int lanes) {
    this.timeline = timeline;
    this.size = Math.min(size, Schedule.HORIZON - 1);
    scouts =
        timeline.flowSlices(Mark.FIRST, Mark.END, lanes).stream()
            .filter(slice -> slice.lane() == 0)
            .map(Scout::new)
            .toList();
  }

  /** The end of the round that begins at {@code from}, which never goes back. */
  public Mark end(Mark from) {
    Indexes indexes = timeline.indexes();
    Mark end = indexes.mark(indexes.before(from) + size);
    for (Scout scout : scouts) {
      end = end.min(scout.after(from));
    }
    return end;
  }

  private final class Scout {
    private Slice lane;
    private Share share;
    private Mark reached = Mark.FIRST;

    Scout(Slice lane) {
      this.lane = lane;
      share = timeline.open(lane, UnaryOperator.identity());
    }

    Mark after(Mark from) {
      while (!from.isBefore(reached) && !reached.equals(Mark.END)) {
        reached = advance();
        if (reached.equals(Mark.END) && lane.lane() + 1 < lane.lanes()) {
          // Another lane's instances may go on for longer.
          lane = new Slice(lane.place(), lane.lane() + 1, lane.lanes(), lane.from(), lane.until());
          share = timeline.open(lane, UnaryOperator.identity());
          reached = Mark.FIRST;
        }
      }
      return reached;
    }

    private Mark advance() {
      try {
        long steps = Math.max(1, size / lane.lanes());
        for (; steps > 0 && share.isBefore(Mark.END); steps--) {
          share.skip();
        }
        return share.mark();
      } catch (TemplateException e) {
        return Mark.END; // The task that comes to this step reports it.
      }
    }
  }
}
