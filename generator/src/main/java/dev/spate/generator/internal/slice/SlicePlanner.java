package dev.spate.generator.internal.slice;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Column;
import dev.spate.generator.Template;
import dev.spate.generator.internal.plan.EventPlan;
import dev.spate.generator.internal.plan.Flow;
import dev.spate.generator.internal.plan.IndexedSource;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.run.IndexedCursor;
import dev.spate.generator.internal.run.RunPlan;
import dev.spate.generator.internal.run.SourceCursor;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.text.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Cuts a template's output into {@link Slice}s, and opens them. Tables and streams are cut into
 * ranges of indexes, and flows into lanes of instances. Any thread may use it.
 */
public final class SlicePlanner {
  /** Fewer records than this are computed sooner than another task is launched. */
  private static final long MIN_SLICE = 10_000;

  private final RunPlan plan;

  /** Before {@link #only}. */
  private final RunPlan whole;

  private final long startMicros;
  private final SortedMap<Integer, IndexedSource> indexedSources = new TreeMap<>();
  private final SortedMap<Integer, Flow> flows = new TreeMap<>();
  private final IndexArithmetic indexes;

  private SlicePlanner(RunPlan plan, RunPlan whole) {
    this.whole = whole;
    this.plan = plan;
    startMicros = plan.compiled().startMicros();
    List<String> names = plan.compiled().sources().stream().map(RecordSource::name).toList();
    for (RecordSource source : plan.sources()) {
      if (source instanceof Flow flow) {
        flows.put(names.indexOf(flow.name()), flow);
      } else {
        indexedSources.put(names.indexOf(source.name()), (IndexedSource) source);
      }
    }
    indexes = new IndexArithmetic(startMicros, indexedSources);
  }

  public static SlicePlanner of(Template template) {
    return new SlicePlanner(RunPlan.of(template), RunPlan.of(template));
  }

  /** The part that goes to one topic. Its positions are those of the whole. */
  public SlicePlanner only(String topic) {
    return new SlicePlanner(plan.only(emitter -> emitter.topic().equals(topic)), whole);
  }

  /** The values as columns: their fields if all are maps, and otherwise one named {@code value}. */
  public List<Column> columns() {
    return new BinaryRowWriter(plan).columns();
  }

  /** The same events, of which cursors compute only these {@link #columns}, as binary rows. */
  public SlicePlanner writingRows(List<String> columns) {
    BinaryRowWriter rows = new BinaryRowWriter(plan);
    return new SlicePlanner(plan.writtenBy(emitter -> rows.compile(emitter, columns)), whole);
  }

  /** Whether it has only tables and streams with a count, and so is known to end. */
  public boolean endsByItself() {
    return flows.isEmpty() && indexedSources.values().stream().noneMatch(IndexedSource::isEndless);
  }

  /**
   * Where a run begins and ends. With flows that takes a few replays of their schedule.
   *
   * @param replayer answers each request with {@link #replay}, in order, on any machine
   */
  public RunRange locate(
      RunLimits limits,
      int lanes,
      Function<List<FlowMilestones.Request>, List<FlowMilestones>> replayer) {
    PositionSearch search = new PositionSearch(this, lanes, replayer);
    Duration span = limits.span();
    Long count = limits.count();
    RunPosition end =
        span == null ? RunPosition.END : RunPosition.at(startMicros + Times.micros(span));
    long first = plus(indexes.before(RunPosition.at(startMicros)), limits.skip());
    RunPosition until = count == null ? end : search.find(plus(first, count), end);
    boolean endless =
        indexedSources.values().stream().anyMatch(IndexedSource::isEndless)
            || flows.values().stream().anyMatch(flow -> flow.rate().isPresent());
    if (count != null && endless && until.equals(RunPosition.END)) {
      throw new BadInputException(
          "at this rate the last event is due over 140,000 years from now, where time ends");
    }
    return new RunRange(limits.skip() == 0 ? RunPosition.FIRST : search.find(first, until), until);
  }

  private static long plus(long rank, long count) {
    return rank + Math.min(Schedule.HORIZON - rank, count);
  }

  public FlowMilestones replay(FlowMilestones.Request request) {
    return FlowMilestones.of(open(request.slice()), request);
  }

  /** How many rows and events a range has. That is not known if there are flows. */
  public OptionalLong size(RunRange range) {
    return flows.isEmpty()
        ? OptionalLong.of(indexes.before(range.until()) - indexes.before(range.from()))
        : OptionalLong.empty();
  }

  /**
   * Cuts a range into about {@code tasks} slices of the tables and streams, and as many of each
   * flow, but one of a source with state. The slices of one table or stream are in order.
   */
  public List<Slice> slices(RunRange range, int tasks) {
    long total = indexes.before(range.until()) - indexes.before(range.from());
    long share = Math.max(MIN_SLICE, (total + tasks - 1) / tasks);
    List<Slice> slices = new ArrayList<>();
    for (int sourceNumber : indexedSources.keySet()) {
      long end = indexes.before(sourceNumber, range.until());
      long most = source(sourceNumber).hasState() ? end : share;
      for (long index = indexes.before(sourceNumber, range.from()); index < end; index += most) {
        RunPosition until =
            index + most < end ? indexes.position(sourceNumber, index + most) : range.until();
        slices.add(new Slice(sourceNumber, 0, 1, indexes.position(sourceNumber, index), until));
      }
    }
    slices.addAll(flowSlices(range.from(), range.until(), tasks));
    return slices;
  }

  List<Slice> flowSlices(RunPosition from, RunPosition until, int lanes) {
    List<Slice> slices = new ArrayList<>();
    if (from.isBefore(until)) {
      flows.forEach(
          (sourceNumber, flow) -> {
            int used = flow.hasState() ? 1 : (int) Math.min(lanes, flow.size());
            for (int lane = 0; lane < used; lane++) {
              slices.add(new Slice(sourceNumber, lane, used, from, until));
            }
          });
    }
    return slices;
  }

  /** Whether the slice's start can be reached only by a replay: it is of a flow, or has state. */
  public boolean isReplayed(Slice slice) {
    return flows.containsKey(slice.sourceNumber()) || source(slice.sourceNumber()).hasState();
  }

  private RecordSource source(int sourceNumber) {
    return plan.compiled().sources().get(sourceNumber);
  }

  /**
   * A cursor at the slice's start, or if it {@link #isReplayed} at its source's: {@link
   * SliceCursor#skip} from there.
   */
  public SliceCursor open(Slice slice) {
    RecordSource source = source(slice.sourceNumber());
    SourceCursor cursor = plan.cursors(List.of(source)).get(0);
    if (cursor instanceof IndexedCursor indexed) {
      indexed.moveTo(indexes.before(slice.sourceNumber(), slice.from()));
    }
    // An event with children is computed for each of its topics, and counts only in the first.
    Set<EventPlan> counted = Collections.newSetFromMap(new IdentityHashMap<>());
    for (EventPlan event : source.events()) {
      if (event.emitters().filter(whole::sends).limit(1).anyMatch(plan::sends)) {
        counted.add(event);
      }
    }
    return new SliceCursor(plan, source, counted, cursor.forLane(slice.lane(), slice.lanes()));
  }

  IndexArithmetic indexes() {
    return indexes;
  }
}
