package dev.spate.generator;

import dev.spate.generator.internal.plan.FieldMarker;
import dev.spate.generator.internal.plan.RecordSource;
import dev.spate.generator.internal.run.LaneMerger;
import dev.spate.generator.internal.run.Pacer;
import dev.spate.generator.internal.run.RunPlan;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.text.Times;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One pass over a template's events: say which and how, then call {@link #into} or {@link #events}
 * once. With no count, span or duration it goes on until stopped. The rows of tables with a topic
 * come first, unless events are skipped.
 */
public final class Run {
  public static final int MAX_THREADS = 256;

  /** A live run this far behind cannot keep up. Less is a hiccup. */
  public static final Duration NOTABLE_LAG = Duration.ofSeconds(1);

  private RunPlan runPlan;
  private final long startMicros;
  private long skip;
  private long count = Long.MAX_VALUE;
  private long endMicros = LaneMerger.END;
  private long durationMicros = Schedule.HORIZON;
  private int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
  private boolean live;
  private Runnable onFallingBehind = () -> {};
  private volatile boolean stopped;
  private final AtomicLong progress = new AtomicLong();
  private final AtomicLong rows = new AtomicLong();
  private volatile Supplier<Duration> lag = () -> Duration.ZERO;
  private volatile Supplier<Map<Fault, Long>> faults = Map::of;

  /**
   * How far a run has come. The counts are those of a {@link Summary}, as handed to the sink.
   *
   * @param lag how far a live run is behind its schedule now
   */
  public record Status(long events, long tableRows, Map<Fault, Long> faults, Duration lag) {}

  Run(RunPlan runPlan) {
    this.runPlan = runPlan;
    startMicros = runPlan.compiled().startMicros();
  }

  /** Leaves out the first events. For streams that costs nothing; flows replay their schedule. */
  public Run skip(long events) {
    skip = checked("skip", events, 0, Schedule.HORIZON - 1);
    return this;
  }

  /** Ends after this many events of all streams and flows together, counted before faults. */
  public Run count(long events) {
    count = checked("count", events, 0, Long.MAX_VALUE);
    return this;
  }

  /** Ends this long after the template's start, in event time. */
  public Run span(Duration span) {
    endMicros = startMicros + micros("span", span);
    return this;
  }

  /** Ends after this long by the clock. */
  public Run duration(Duration duration) {
    durationMicros = micros("duration", duration);
    return this;
  }

  /** Computes on this many threads, which never changes the events. The default is every core. */
  public Run threads(int number) {
    threads = (int) checked("threads", number, 1, MAX_THREADS);
    return this;
  }

  /** Sends every event once and whole, whatever {@code faults} the template has. */
  public Run withoutFaults() {
    runPlan = runPlan.withoutFaults();
    return this;
  }

  /** Sends each event when it is due, and those already due at full speed. */
  public Run live() {
    live = true;
    return this;
  }

  /** Calls {@code listener} once, if a live run falls {@link #NOTABLE_LAG} behind. */
  public Run onFallingBehind(Runnable listener) {
    onFallingBehind = listener;
    return this;
  }

  /** Ends the run after the events in hand. Any thread may call this. */
  public void stop() {
    stopped = true;
  }

  /** The events handed to the sink so far. Any thread may call this. */
  public long progress() {
    return progress.get();
  }

  /** Any thread may call this while the run goes on. */
  public Status status() {
    return new Status(progress.get(), rows.get(), faults.get(), lag.get());
  }

  /**
   * Sends the records to {@code sink} on this thread, and closes it.
   *
   * @throws SpateException if this thread is interrupted, which it then still is
   */
  public Summary into(Sink sink) {
    RunPlan plan = sink.readsFields() ? runPlan.writtenBy(FieldMarker::marking) : runPlan;
    Pacer pacer = new Pacer();
    lag = pacer::currentLag;
    boolean complete = true;
    try (sink) {
      try {
        LongConsumer reached = progress::lazySet;
        if (sink instanceof TransactionalSink transactions) {
          transactions.begin(live);
          reached = reached.andThen(transactions::reached);
        }
        if (skip == 0) {
          try (LaneMerger tables = plan.tables(threads)) {
            complete = drain(tables, sink, pacer, LaneMerger.END, true, rows::lazySet);
          }
        }
        complete &= sendEvents(plan, sink, pacer, reached);
        // Table rows that were committed without an event would be sent again by --skip 0.
        boolean onlyRows = sink instanceof TransactionalSink && progress.get() == 0;
        if (!complete && ((stopped && isDataset()) || onlyRows)) {
          sink.abort();
        }
      } catch (RuntimeException | Error e) {
        sink.abort();
        throw e;
      }
    }
    Duration elapsed = pacer.elapsed();
    if (sink instanceof TransactionalSink && !complete && sink.delivered() == 0) {
      return new Summary(0, 0, 0, Map.of(), elapsed, pacer.greatestLag(), true);
    }
    return new Summary(
        progress.get(),
        rows.get(),
        sink.delivered(),
        faults.get(),
        elapsed,
        pacer.greatestLag(),
        !complete);
  }

  /** Whether a stop leaves the output incomplete. A live or endless run is meant to be stopped. */
  private boolean isDataset() {
    return !live
        && (count < Long.MAX_VALUE
            || endMicros != LaneMerger.END
            || durationMicros < Schedule.HORIZON);
  }

  /** Says whether it came to the end. */
  private boolean sendEvents(RunPlan plan, Sink sink, Pacer pacer, LongConsumer reached) {
    long deadline = pacer.launchMicros() + durationMicros;
    long end =
        live && durationMicros < Schedule.HORIZON ? Math.min(endMicros, liveEnd(pacer)) : endMicros;
    try (LaneMerger events = plan.events(skip, count, end, threads, live, () -> stopped)) {
      faults = () -> spoiled(events);
      return live
          ? pace(events, sink, pacer, end, reached)
          : drain(events, sink, pacer, deadline, false, reached);
    }
  }

  private Map<Fault, Long> spoiled(LaneMerger events) {
    Map<Fault, Long> counts = new EnumMap<>(Fault.class);
    for (RecordSource source : runPlan.sources()) {
      source.faults().kinds().forEach(fault -> counts.put(fault, events.spoiledBy(fault)));
    }
    return counts;
  }

  /** A start just before the launch was meant as "now", and gives exactly the duration's events. */
  private long liveEnd(Pacer pacer) {
    boolean startsNow = Math.abs(pacer.launchMicros() - startMicros) < Times.micros(NOTABLE_LAG);
    return (startsNow ? startMicros : pacer.launchMicros()) + durationMicros;
  }

  private boolean drain(
      LaneMerger merger,
      Sink sink,
      Pacer pacer,
      long deadline,
      boolean isTable,
      LongConsumer report) {
    LaneMerger.Receiver receiver = sink::write;
    boolean timed = deadline < Schedule.HORIZON;
    while (goesOn() && merger.nextDue() != LaneMerger.END) {
      if (timed && pacer.nowMicros() >= deadline) {
        return false;
      }
      if (sink instanceof EventByEventSink slow) {
        long number = isTable ? EventByEventSink.TABLE_ROW : skip + merger.events();
        slow.beginEvent(number, EventByEventSink.NOT_LIVE);
        merger.takeOne(receiver);
      } else {
        merger.take(LaneMerger.END, receiver);
      }
      report.accept(merger.events());
    }
    return !stopped;
  }

  private boolean pace(LaneMerger merger, Sink sink, Pacer pacer, long end, LongConsumer report) {
    LaneMerger.Receiver receiver = sink::write;
    long notable = Times.micros(NOTABLE_LAG);
    long deadline = pacer.launchMicros() + durationMicros;
    boolean warned = false;
    while (goesOn()) {
      long due = merger.nextDue();
      if (due == LaneMerger.END) {
        return true;
      }
      long now = pacer.nowMicros();
      if (due > now) {
        sink.idle();
        pacer.sleep(Math.min(due, end));
        continue;
      }
      if (pacer.lag(due, now) > notable && !warned) {
        warned = true;
        onFallingBehind.run();
      }
      // Events due before the launch are all sent. Later ones are given up after the duration.
      if (due >= pacer.launchMicros() && now - notable > deadline) {
        return false;
      }
      if (sink instanceof EventByEventSink slow) {
        slow.beginEvent(skip + merger.events(), now - Math.max(due, pacer.launchMicros()));
        merger.takeOne(receiver);
      } else {
        merger.take(now + 1, receiver);
      }
      report.accept(merger.events());
    }
    return false;
  }

  private boolean goesOn() {
    if (Thread.currentThread().isInterrupted()) {
      throw new SpateException("the run was interrupted");
    }
    return !stopped;
  }

  /** The records, computed on the calling thread as they are asked for, and never paced. */
  public Stream<Event> events() {
    Supplier<LaneMerger> events =
        () -> runPlan.events(skip, count, endMicros, 1, false, () -> stopped);
    return EventSpliterator.stream(
        skip == 0 ? List.of(() -> runPlan.tables(1), events) : List.of(events));
  }

  private static long micros(String what, Duration duration) {
    if (duration.isNegative() || duration.toDays() > 36_500_000) {
      throw new BadInputException("the " + what + " must be from 0 to 100,000 years");
    }
    return Times.micros(duration);
  }

  private static long checked(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw new BadInputException(
          what + " must be from " + least + " to " + most + ", but is " + value);
    }
    return value;
  }
}
