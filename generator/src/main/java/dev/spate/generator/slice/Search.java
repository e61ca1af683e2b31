package dev.spate.generator.slice;

import dev.spate.generator.schedule.Schedule;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Finds the mark that has a given number of rows and events before it. Tables and streams are
 * counted by arithmetic. A flow can only be replayed, so its lanes are surveyed side by side, and
 * again over the stretch that is left in doubt, until that is known step by step.
 *
 * @param surveyor answers the requests in order, wherever it likes
 */
record Search(Timeline timeline, int lanes, Function<List<Survey.Request>, List<Survey>> surveyor) {
  /** Of all lanes together, which bounds what one pass sends back. */
  private static final int POINTS = 1 << 16;

  private static final int MIN_POINTS = 64;

  /** That mark, or {@code limit} if it is earlier. */
  Mark find(long rank, Mark limit) {
    Indexes indexes = timeline.indexes();
    Mark low = Mark.FIRST;
    Mark high = indexes.mark(rank).min(limit);
    long steps = rank / lanes + rank / lanes / 4 + 1024;
    while (true) {
      List<Survey> surveys = survey(low, high, steps);
      if (surveys.isEmpty()) {
        return high;
      }
      Mark reach = surveys.stream().map(Survey::reach).reduce(high, Mark::min);
      List<Mark> marks = marks(surveys, reach);
      int doubtful = firstAbove(rank, marks, mark -> count(surveys, mark, Survey::atMost));
      int past = firstAbove(rank, marks, mark -> count(surveys, mark, Survey::atLeast));
      if (doubtful == marks.size() && reach.equals(high)) {
        return high;
      }
      low = doubtful == 0 ? low : marks.get(doubtful - 1);
      if (past == marks.size()) {
        steps = reach.equals(high) ? steps : Math.min(Schedule.HORIZON / 2, steps) * 2;
      } else {
        high = marks.get(past);
      }
      if (past < marks.size() && surveys.stream().allMatch(survey -> survey.stride() == 1)) {
        // No flow takes a step between the two, so what is missing comes from the streams.
        long ofFlows = count(surveys, high, Survey::atMost) - indexes.before(high);
        return count(surveys, low, Survey::atMost) == rank
            ? low
            : indexes.mark(rank - ofFlows).min(high);
      }
    }
  }

  private List<Survey> survey(Mark from, Mark until, long steps) {
    List<Slice> slices = timeline.flowSlices(from, until, lanes);
    if (slices.isEmpty()) {
      return List.of();
    }
    int points = Math.max(MIN_POINTS, POINTS / slices.size());
    return surveyor.apply(
        slices.stream().map(slice -> new Survey.Request(slice, steps, points)).toList());
  }

  private static List<Mark> marks(List<Survey> surveys, Mark reach) {
    Stream<Mark> surveyed =
        surveys.stream()
            .flatMap(survey -> survey.points().stream())
            .map(Survey.Point::mark)
            .filter(mark -> mark.isBefore(reach));
    return Stream.concat(surveyed, Stream.of(reach)).sorted().toList();
  }

  private long count(List<Survey> surveys, Mark mark, ToLongBiFunction<Survey, Mark> bound) {
    return timeline.indexes().before(mark)
        + surveys.stream().mapToLong(survey -> bound.applyAsLong(survey, mark)).sum();
  }

  private static int firstAbove(long rank, List<Mark> marks, ToLongFunction<Mark> count) {
    int low = 0;
    int high = marks.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (count.applyAsLong(marks.get(middle)) > rank) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
