package dev.spate.studio;

import dev.spate.analytics.StoppedException;
import dev.spate.service.Job;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A long call of a service. It outlives the request that began it, and the page polls its state.
 */
final class Activity {
  private static final int MAX_NOTICES = 50;

  /**
   * @param status {@code running}, {@code stopping}, {@code stopped}, {@code done} or {@code
   *     failed}
   * @param result the whole, or what there is so far
   */
  record State(
      String status,
      @Nullable Object result,
      List<String> notices,
      @Nullable ShownFailure failure) {}

  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final Job job =
      new Job(
          (level, text) -> {
            if (notices.size() < MAX_NOTICES) {
              notices.add(text);
            }
          });
  private volatile @Nullable Object result;
  private volatile @Nullable ShownFailure failure;
  private volatile boolean running = true;

  /** Begins the work, which is given a job and a listener for its results so far. */
  Activity(BiFunction<Job, Consumer<Object>, Object> work) {
    Thread thread = new Thread(() -> run(work), "spate-studio");
    thread.setDaemon(true);
    thread.start();
  }

  private void run(BiFunction<Job, Consumer<Object>, Object> work) {
    try {
      result = work.apply(job, soFar -> result = soFar);
    } catch (StoppedException e) {
      job.cancel();
    } catch (RuntimeException e) {
      failure = ShownFailure.of(e);
    } finally {
      running = false;
    }
  }

  boolean isRunning() {
    return running;
  }

  void stop() {
    if (running) {
      job.cancel();
    }
  }

  State state() {
    String status =
        running
            ? (job.isCancelled() ? "stopping" : "running")
            : failure != null ? "failed" : job.isCancelled() ? "stopped" : "done";
    return new State(status, result, List.copyOf(notices), failure);
  }
}
