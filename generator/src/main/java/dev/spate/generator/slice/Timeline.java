package dev.spate.generator.slice;

import dev.spate.generator.BadInputException;
import dev.spate.generator.plan.Emitter;
import dev.spate.generator.plan.Flow;
import dev.spate.generator.plan.Origin;
import dev.spate.generator.plan.Plan;
import dev.spate.generator.plan.Series;
import dev.spate.generator.run.Share;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.text.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A template's output as something to cut up. Tables and streams are cut into ranges of indexes,
 * and flows into lanes of instances. Any thread may use it.
 */
public final class Timeline {
  /** Fewer records than this are computed sooner than another task is launched. */
  private static final long MIN_SLICE = 10_000;

  private final Plan plan;
  private final Predicate<Emitter> selection;
  private final SortedMap<Integer, Series> series = new TreeMap<>();
  private final SortedMap<Integer, Flow> flows = new TreeMap<>();
  private final Indexes indexes;

  public Timeline(Plan plan, Predicate<Emitter> selection) {
    this.plan = plan;
    this.selection = selection;
    for (int place = 0; place < plan.origins().size(); place++) {
      Origin origin = plan.origins().get(place);
      if (origin.emitters().stream().noneMatch(selection)) {
        continue;
      }
      if (origin instanceof Flow flow) {
        flows.put(place, flow);
      } else {
        series.put(place, (Series) origin);
      }
    }
    indexes = new Indexes(plan.startMicros(), series);
  }

  /** The part that goes to one topic. Its marks are those of the whole. */
  public Timeline of(String topic) {
    return new Timeline(plan, selection.and(emitter -> emitter.topic().equals(topic)));
  }

  public List<Emitter> emitters() {
    return plan.origins().stream()
        .flatMap(origin -> origin.emitters().stream())
        .filter(selection)
        .toList();
  }

  /** The slot of the frame that an emitter given to {@link #open} may use as it likes. */
  public int spareSlot() {
    return plan.slotCount();
  }

  /** Whether it has only the rows of tables, and so ends by itself. */
  public boolean hasOnlyTables() {
    return flows.isEmpty() && series.values().stream().allMatch(Series::isTable);
  }

  /**
   * Where a run begins and ends. With flows that takes a few replays of their schedule.
   *
   * @param surveyor answers each request with {@link #survey}, in order, on any machine
   */
  public Stretch locate(
      Extent extent, int lanes, Function<List<Survey.Request>, List<Survey>> surveyor) {
    Search search = new Search(this, lanes, surveyor);
    Duration span = extent.span();
    Long count = extent.count();
    Mark end = span == null ? Mark.END : Mark.at(plan.startMicros() + Times.micros(span));
    long first = plus(indexes.before(Mark.at(plan.startMicros())), extent.skip());
    Mark until = count == null ? end : search.find(plus(first, count), end);
    boolean endless =
        series.values().stream().anyMatch(each -> !each.isTable())
            || flows.values().stream().anyMatch(flow -> flow.rate().isPresent());
    if (count != null && endless && until.equals(Mark.END)) {
      throw new BadInputException(
          "at this rate the last event is due over 140,000 years from now, where time ends");
    }
    return new Stretch(extent.skip() == 0 ? Mark.FIRST : search.find(first, until), until);
  }

  private static long plus(long rank, long count) {
    return rank + Math.min(Schedule.HORIZON - rank, count);
  }

  public Survey survey(Survey.Request request) {
    return Survey.of(open(request.slice(), UnaryOperator.identity()), request);
  }

  /** The rows and events of tables and streams in a stretch. Those of flows are not known. */
  public OptionalLong size(Stretch stretch) {
    return flows.isEmpty()
        ? OptionalLong.of(indexes.before(stretch.until()) - indexes.before(stretch.from()))
        : OptionalLong.empty();
  }

  /**
   * Cuts a stretch into about {@code tasks} slices of the tables and streams, which are in order
   * within each, and as many of each flow.
   */
  public List<Slice> slices(Stretch stretch, int tasks) {
    long total = indexes.before(stretch.until()) - indexes.before(stretch.from());
    long most = Math.max(MIN_SLICE, (total + tasks - 1) / tasks);
    List<Slice> slices = new ArrayList<>();
    for (int place : series.keySet()) {
      long end = indexes.before(place, stretch.until());
      for (long index = indexes.before(place, stretch.from()); index < end; index += most) {
        Mark until = index + most < end ? indexes.mark(place, index + most) : stretch.until();
        slices.add(new Slice(place, 0, 1, indexes.mark(place, index), until));
      }
    }
    slices.addAll(flowSlices(stretch.from(), stretch.until(), tasks));
    return slices;
  }

  List<Slice> flowSlices(Mark from, Mark until, int lanes) {
    List<Slice> slices = new ArrayList<>();
    if (from.isBefore(until)) {
      flows.forEach(
          (place, flow) -> {
            int used = (int) Math.min(lanes, flow.size());
            for (int lane = 0; lane < used; lane++) {
              slices.add(new Slice(place, lane, used, from, until));
            }
          });
    }
    return slices;
  }

  /** Whether the slice is of a flow, whose start can be reached only by replaying its lane. */
  public boolean replays(Slice slice) {
    return flows.containsKey(slice.place());
  }

  /**
   * A walk of the slice's lane. That of a table or stream is at the slice's start, and that of a
   * flow at the flow's.
   *
   * @param written gives the emitter to use in place of each of {@link #emitters}
   */
  public Share open(Slice slice, UnaryOperator<Emitter> written) {
    Share share =
        new Share(
            plan,
            slice.place(),
            slice.lane(),
            slice.lanes(),
            emitter -> selection.test(emitter) ? written.apply(emitter) : null);
    if (!replays(slice)) {
      share.moveTo(indexes.before(slice.place(), slice.from()));
    }
    return share;
  }

  Indexes indexes() {
    return indexes;
  }
}
