package dev.spate.generator.internal.run;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.plan.CompiledTemplate;
import dev.spate.generator.internal.plan.Emitter;
import dev.spate.generator.internal.plan.FaultSelector;
import dev.spate.generator.internal.plan.Flow;
import dev.spate.generator.internal.plan.IndexedSource;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.value.Frame;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a compiled template that one run sends, and the way to start it at any event. */
public final class RunPlan {
  /** Below this many events, a thread costs more to start than it saves. */
  private static final long SMALL = 5_000;

  private static @Nullable Function<Template, RunPlan> ofTemplate;

  private final CompiledTemplate compiled;
  private final boolean withFaults;

  /** For each of the template's emitters that is sent, what writes its records in this run. */
  private final IdentityHashMap<Emitter, TopicEmitter> byEmitter = new IdentityHashMap<>();

  private final TopicEmitter[] outputs;

  /** Sends everything, with its faults. */
  public RunPlan(CompiledTemplate compiled) {
    this(compiled, emitter -> emitter, true);
  }

  private RunPlan(
      CompiledTemplate compiled, Function<Emitter, @Nullable Emitter> used, boolean withFaults) {
    this.compiled = compiled;
    this.withFaults = withFaults;
    List<TopicEmitter> numbered = new ArrayList<>();
    for (RecordSource source : compiled.sources()) {
      for (Emitter emitter : source.emitters()) {
        Emitter writer = used.apply(emitter);
        if (writer != null) {
          Topic topic = requireNonNull(compiled.topics().get(emitter.topic()));
          byEmitter.put(emitter, new TopicEmitter(numbered.size(), writer, topic));
          numbered.add(byEmitter.get(emitter));
        }
      }
    }
    outputs = numbered.toArray(TopicEmitter[]::new);
  }

  /** {@link Template} calls this as it loads, so that its API need not name this class. */
  public static void readTemplatesWith(Function<Template, RunPlan> getter) {
    ofTemplate = getter;
  }

  public static RunPlan of(Template template) {
    return requireNonNull(ofTemplate).apply(template);
  }

  public RunPlan only(Predicate<Emitter> selection) {
    return changed(emitter -> selection.test(emitter) ? emitter : null, withFaults);
  }

  public RunPlan withoutFaults() {
    return changed(emitter -> emitter, false);
  }

  /** The same events in another encoding. They are then computed one at a time, not in blocks. */
  public RunPlan writtenBy(UnaryOperator<Emitter> replacement) {
    return changed(replacement, withFaults);
  }

  private RunPlan changed(Function<Emitter, ? extends @Nullable Emitter> change, boolean faults) {
    return new RunPlan(
        compiled,
        own -> byEmitter.containsKey(own) ? change.apply(byEmitter.get(own).emitter()) : null,
        faults);
  }

  public CompiledTemplate compiled() {
    return compiled;
  }

  public List<Emitter> emitters() {
    return Stream.of(outputs).map(TopicEmitter::emitter).toList();
  }

  public boolean sends(Emitter emitter) {
    return byEmitter.containsKey(emitter);
  }

  public List<Topic> topics() {
    return Stream.of(outputs).map(TopicEmitter::topic).distinct().toList();
  }

  /** The tables, streams and flows that send anything in this run. */
  public List<RecordSource> sources() {
    return compiled.sources().stream()
        .filter(source -> source.emitters().stream().anyMatch(byEmitter::containsKey))
        .toList();
  }

  /** The rows of the tables that have a topic. */
  public LaneMerger tables(int threads) {
    List<RecordSource> tables = sources().stream().filter(RecordSource::isTable).toList();
    boolean small = tables.stream().allMatch(table -> ((IndexedSource) table).size() < SMALL);
    return merge(
        cursors(tables), small ? 1 : threads, false, Long.MAX_VALUE, LaneMerger.END, lane -> {});
  }

  /**
   * The events of the streams and flows.
   *
   * @param ahead whether to compute only on workers, so that the caller is free to send on time
   */
  public LaneMerger events(
      long skip, long count, long endMicros, int threads, boolean ahead, BooleanSupplier stopped) {
    List<SourceCursor> cursors =
        cursors(sources().stream().filter(source -> !source.isTable()).toList());
    boolean steady = cursors.stream().allMatch(IndexedCursor.class::isInstance);
    if (steady && skip > 0 && !cursors.isEmpty()) {
      seek(cursors.stream().map(IndexedCursor.class::cast).toList(), skip);
    }
    Consumer<Lane> replay = lane -> lane.skip(steady ? 0 : skip, endMicros, stopped);
    return merge(cursors, count < SMALL ? 1 : threads, ahead, count, endMicros, replay);
  }

  /** A cursor at the first step of each of these {@link #sources}, to be run on one frame. */
  public List<SourceCursor> cursors(List<RecordSource> sources) {
    Set<String> names = sources.stream().map(RecordSource::name).collect(Collectors.toSet());
    List<SourceCursor> unsent = new ArrayList<>();
    List<SourceCursor> cursors = new ArrayList<>();
    for (int number = 0; number < compiled.sources().size(); number++) {
      RecordSource source = compiled.sources().get(number);
      if (names.contains(source.name())) {
        SourceCursor cursor = cursor(source, number);
        cursors.add(source.hasState() ? new LinkedCursor(cursor, unsent) : cursor);
      } else if (source.hasState()) {
        unsent.add(cursor(source, number));
      }
    }
    return cursors;
  }

  private SourceCursor cursor(RecordSource source, int number) {
    FaultSelector faults = withFaults ? source.faults() : FaultSelector.NONE;
    EventOutput[] events =
        source.events().stream()
            .map(event -> EventOutput.of(event, byEmitter))
            .toArray(EventOutput[]::new);
    return source instanceof Flow flow
        ? new FlowCursor(flow, number, events, faults)
        : new IndexedCursor(
            (IndexedSource) source, number, events[0], faults, compiled.startMicros());
  }

  /** A buffer for what one step of a cursor writes. */
  public RecordBuffer stepBuffer() {
    return new RecordBuffer(outputs, 1);
  }

  /** Finds the moment by which {@code skip} events have been due, and moves each stream there. */
  private void seek(List<IndexedCursor> streams, long skip) {
    if (countBefore(streams, Schedule.HORIZON) <= skip
        && streams.stream().anyMatch(stream -> stream.schedule().isEndless())) {
      throw SourceCursor.pastTheHorizon();
    }
    long due = Schedule.dueOf(skip, compiled.startMicros(), time -> countBefore(streams, time));
    long left = skip - countBefore(streams, due);
    for (IndexedCursor stream : streams) {
      long before = stream.schedule().countBefore(due);
      long tied = Math.min(left, stream.schedule().countBefore(due + 1) - before);
      stream.moveTo(before + tied);
      left -= tied;
    }
  }

  private static long countBefore(List<IndexedCursor> streams, long time) {
    long total = 0;
    for (IndexedCursor stream : streams) {
      total += Math.min(Schedule.HORIZON - total, stream.schedule().countBefore(time));
    }
    return total;
  }

  private LaneMerger merge(
      List<SourceCursor> cursors,
      int threads,
      boolean ahead,
      long count,
      long endMicros,
      Consumer<Lane> prepare) {
    List<LaneQueue> queues = new ArrayList<>();
    if (!cursors.isEmpty()) {
      Lane all = new Lane(cursors, new Frame(compiled.slotCount()));
      prepare.accept(all);
      // A batch that is filled and read by one thread should stay in its cache. One that is handed
      // over should be worth the handing, with all the lanes' together within a few megabytes.
      int capacity =
          (int) Math.max(1, Math.min(count, threads == 1 ? 1024 : Math.max(512, 16_384 / threads)));
      int batchesEach = threads > 1 || ahead ? 4 : 1; // Only a worker runs ahead of the merger.
      for (int lane = 0; lane < threads; lane++) {
        Lane part = threads == 1 ? all : all.forLane(lane, threads);
        queues.add(new LaneQueue(lane, part, outputs, capacity, batchesEach));
      }
    }
    int workers = ahead ? queues.size() : Math.max(0, queues.size() - 1);
    return new LaneMerger(new LanePool(queues, workers), count, endMicros);
  }
}
