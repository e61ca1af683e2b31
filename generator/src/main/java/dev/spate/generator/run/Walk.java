package dev.spate.generator.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.Topic;
import dev.spate.generator.plan.Emitter;
import dev.spate.generator.plan.Faults;
import dev.spate.generator.plan.Flow;
import dev.spate.generator.plan.Origin;
import dev.spate.generator.plan.Plan;
import dev.spate.generator.plan.Series;
import dev.spate.generator.schedule.Schedule;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parts of a plan that one run sends, and the way to start walking them at any event. */
public final class Walk {
  /** Below this many events, a thread costs more to start than it saves. */
  private static final long SMALL = 5_000;

  private final Plan plan;
  private final boolean withFaults;
  private final IdentityHashMap<Emitter, Outlet> byEmitter = new IdentityHashMap<>();
  private final Outlet[] outlets;

  public Walk(Plan plan, Predicate<Emitter> selection, boolean withFaults) {
    this.plan = plan;
    this.withFaults = withFaults;
    List<Emitter> emitters =
        plan.origins().stream()
            .flatMap(origin -> origin.emitters().stream())
            .filter(selection)
            .toList();
    outlets = new Outlet[emitters.size()];
    for (int i = 0; i < outlets.length; i++) {
      Emitter emitter = emitters.get(i);
      outlets[i] = new Outlet(i, emitter, requireNonNull(plan.topics().get(emitter.topic())));
      byEmitter.put(emitter, outlets[i]);
    }
  }

  public List<Topic> topics() {
    return Stream.of(outlets).map(Outlet::topic).distinct().toList();
  }

  /** The origins that send anything in this run. */
  public List<Origin> origins() {
    return plan.origins().stream()
        .filter(origin -> origin.emitters().stream().anyMatch(byEmitter::containsKey))
        .toList();
  }

  /** The rows of the tables that have a topic. */
  public Merger tables(int threads) {
    List<Origin> tables = origins().stream().filter(Walk::isTable).toList();
    boolean small = tables.stream().allMatch(table -> ((Series) table).size() < SMALL);
    return merge(
        cursors(tables), small ? 1 : threads, false, Long.MAX_VALUE, Merger.END, lane -> {});
  }

  /**
   * The events of the streams and flows.
   *
   * @param ahead whether to compute on a worker even with one thread, as a live run must
   */
  public Merger events(
      long skip, long count, long endMicros, int threads, boolean ahead, BooleanSupplier stopped) {
    List<Cursor> cursors = cursors(origins().stream().filter(origin -> !isTable(origin)).toList());
    boolean steady = cursors.stream().allMatch(SeriesCursor.class::isInstance);
    if (steady && skip > 0 && !cursors.isEmpty()) {
      seek(cursors.stream().map(SeriesCursor.class::cast).toList(), skip);
    }
    return merge(
        cursors,
        count < SMALL ? 1 : threads,
        ahead,
        count,
        endMicros,
        lane -> lane.skip(steady ? 0 : skip, endMicros, stopped));
  }

  private static boolean isTable(Origin origin) {
    return origin instanceof Series series && series.isTable();
  }

  private List<Cursor> cursors(List<Origin> origins) {
    List<Cursor> cursors = new ArrayList<>();
    for (Origin origin : origins) {
      Faults faults = withFaults ? origin.faults() : Faults.NONE;
      if (origin instanceof Flow flow) {
        cursors.add(
            new FlowCursor(
                flow,
                cursors.size(),
                flow.steps().stream()
                    .map(step -> byEmitter.get(step.emitter()))
                    .toArray(Outlet[]::new),
                faults));
      } else if (origin instanceof Series series) {
        cursors.add(
            new SeriesCursor(
                series,
                cursors.size(),
                requireNonNull(byEmitter.get(series.emitter())),
                faults,
                plan.startMicros()));
      }
    }
    return cursors;
  }

  /** Finds the moment by which {@code skip} events have been due, and moves each stream there. */
  private void seek(List<SeriesCursor> streams, long skip) {
    long low = plan.startMicros();
    long high = Schedule.HORIZON;
    if (countBefore(streams, high) <= skip) {
      throw Cursor.pastTheHorizon();
    }
    while (high - low > 1) {
      long middle = low + (high - low) / 2;
      if (countBefore(streams, middle) <= skip) {
        low = middle;
      } else {
        high = middle;
      }
    }
    long left = skip - countBefore(streams, low);
    for (SeriesCursor stream : streams) {
      long before = stream.schedule().countBefore(low);
      long tied = Math.min(left, stream.schedule().countBefore(high) - before);
      stream.moveTo(before + tied);
      left -= tied;
    }
  }

  private static long countBefore(List<SeriesCursor> streams, long time) {
    long total = 0;
    for (SeriesCursor stream : streams) {
      total += Math.min(Schedule.HORIZON - total, stream.schedule().countBefore(time));
    }
    return total;
  }

  private Merger merge(
      List<Cursor> cursors,
      int threads,
      boolean ahead,
      long count,
      long endMicros,
      Consumer<Lane> prepare) {
    List<Feed> feeds = new ArrayList<>();
    if (!cursors.isEmpty()) {
      Lane all = new Lane(cursors, plan.slotCount());
      prepare.accept(all);
      // A batch that is filled and read by one thread should stay in its cache. One that is handed
      // over should be worth the handing, with all the lanes' together within a few megabytes.
      int capacity =
          (int) Math.max(1, Math.min(count, threads == 1 ? 1024 : Math.max(512, 16_384 / threads)));
      for (int lane = 0; lane < threads; lane++) {
        feeds.add(new Feed(threads == 1 ? all : all.share(lane, threads), outlets, capacity));
      }
      for (int lane = 0; lane < threads && (threads > 1 || ahead); lane++) {
        feeds.get(lane).startWorker("spate-lane-" + lane, outlets);
      }
    }
    return new Merger(feeds, count, endMicros);
  }
}
