package dev.spate.generator.slice;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.plan.Series;
import dev.spate.generator.schedule.Schedule;
import java.util.SortedMap;

/** The arithmetic between marks and indexes, for the tables and streams of a run. */
final class Indexes {
  private final long startMicros;
  private final SortedMap<Integer, Series> byPlace;

  Indexes(long startMicros, SortedMap<Integer, Series> byPlace) {
    this.startMicros = startMicros;
    this.byPlace = byPlace;
  }

  /** How many rows or events of one table or stream come before the mark. */
  long before(int place, Mark mark) {
    Series series = requireNonNull(byPlace.get(place));
    long earlier = dueBefore(series, mark.due());
    if (place > mark.place() || mark.due() >= Schedule.HORIZON) {
      return earlier;
    }
    long tied = dueBefore(series, mark.due() + 1);
    return place < mark.place() ? tied : Math.max(earlier, Math.min(tied, mark.index()));
  }

  private static long dueBefore(Series series, long time) {
    Schedule schedule = series.schedule();
    if (schedule == null) {
      return time == Mark.TABLES ? 0 : series.size();
    }
    return schedule.countBefore(Math.min(time, Schedule.HORIZON));
  }

  /** How many rows and events of them all come before the mark, up to the horizon. */
  long before(Mark mark) {
    long total = 0;
    for (int place : byPlace.keySet()) {
      total += Math.min(Schedule.HORIZON - total, before(place, mark));
    }
    return total;
  }

  Mark mark(int place, long index) {
    Schedule schedule = requireNonNull(byPlace.get(place)).schedule();
    return new Mark(schedule == null ? Mark.TABLES : schedule.due(index), place, index, 0);
  }

  /** The mark of the row or event that has {@code rank} others before it, or the end. */
  Mark mark(long rank) {
    long due = rank < before(Mark.at(startMicros)) ? Mark.TABLES : dueOf(rank);
    long left = rank - before(Mark.at(due));
    for (int place : byPlace.keySet()) {
      long earlier = before(place, Mark.at(due));
      long tied = before(place, Mark.at(due + 1)) - earlier;
      if (left < tied) {
        return mark(place, earlier + left);
      }
      left -= tied;
    }
    return Mark.END;
  }

  private long dueOf(long rank) {
    long low = startMicros;
    long high = Schedule.HORIZON;
    while (high - low > 1) {
      long middle = low + (high - low) / 2;
      if (before(Mark.at(middle)) <= rank) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
