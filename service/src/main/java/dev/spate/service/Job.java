package dev.spate.service;

import dev.spate.analytics.StoppedException;
import dev.spate.generator.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Connects one call of a service to whoever watches it. Any thread may ask for its progress or
 * cancel it. A cancelled call returns what it has done, or throws {@link StoppedException} if a
 * part would be of no use.
 */
public final class Job {
  /** How much a notice should worry the user. */
  public enum Level {
    INFO,
    NOTE,
    WARNING
  }

  private final BiConsumer<Level, String> listener;
  private final List<Runnable> whenStarted = new ArrayList<>();
  private volatile LongSupplier progress = () -> 0;
  private volatile @Nullable Long total;
  private volatile Supplier<Run.Status> status =
      () -> new Run.Status(progress(), 0, Map.of(), Duration.ZERO);
  private volatile Runnable stop = () -> {};
  private volatile boolean cancelled;

  /** The listener hears notices on any thread. */
  public Job(BiConsumer<Level, String> listener) {
    this.listener = listener;
  }

  /** Runs the action when the preparations are over, from when on cancelling is prompt. */
  public Job onStart(Runnable action) {
    whenStarted.add(action);
    return this;
  }

  /** How many events, records, statements or prompts are done. */
  public long progress() {
    return progress.getAsLong();
  }

  /** Where the {@link #progress} will end, if that is known by the start. */
  public @Nullable Long total() {
    return total;
  }

  void expect(@Nullable Long count) {
    total = count;
  }

  /** How far a job that makes events has come. */
  public Run.Status status() {
    return status.get();
  }

  void watch(Supplier<Run.Status> run) {
    status = run;
  }

  public void cancel() {
    cancelled = true;
    stop.run();
  }

  public boolean isCancelled() {
    return cancelled;
  }

  void notice(Level level, String text) {
    listener.accept(level, text);
  }

  public Consumer<String> notices(Level level) {
    return text -> notice(level, text);
  }

  /** Says how to measure and stop the work that is about to begin. */
  public void start(LongSupplier progress, Runnable stop) {
    this.progress = progress;
    this.stop = stop;
    whenStarted.forEach(Runnable::run);
    if (cancelled) {
      stop.run();
    }
  }

  void throwIfCancelled() {
    if (cancelled) {
      throw new StoppedException(null);
    }
  }
}
