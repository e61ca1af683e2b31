package dev.spate.service.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.analytics.StoppedException;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateException;
import dev.spate.service.Job;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkerTest {
  private static final Duration AMPLE = Duration.ofMinutes(2);
  private static final Worker.Task<Long> PID = (job, soFar) -> ProcessHandle.current().pid();

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final Worker worker =
      new Worker(Path.of("."), "the task", Duration.ofSeconds(1), "-Xmx64m");

  @AfterEach
  void close() {
    worker.close();
  }

  private Job job() {
    return new Job((level, text) -> heard.add(text));
  }

  private static Long spin(Job job, Consumer<Long> soFar) {
    soFar.accept(0L);
    while (true) {
      LockSupport.park();
    }
  }

  private static File temporaryFile() {
    try {
      return File.createTempFile("left", null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void oneProcessServesTasksThatTalkFailAndAreCancelled() {
    long pid = worker.call(PID, AMPLE, job());
    assertThatThrownBy(
            () -> worker.call((job, soFar) -> Template.parse("streams: 1").start(), AMPLE, job()))
        .isInstanceOfSatisfying(TemplateException.class, e -> assertThat(e.column()).isEqualTo(10));

    Job cancelled = job();
    Worker.Task<String> waits =
        (job, soFar) -> {
          CompletableFuture<String> stop = new CompletableFuture<>();
          job.start(() -> 0, () -> stop.complete("stopped in order"));
          System.out.print(' ');
          job.notices(Job.Level.NOTE).accept("a note");
          soFar.accept("begun");
          return stop.join();
        };
    assertThat(worker.call(waits, AMPLE, cancelled, begun -> cancelled.cancel()))
        .isEqualTo("stopped in order");
    assertThat(heard).containsExactly("a note");
    assertThat(worker.call(PID, AMPLE, job()))
        .isEqualTo(pid)
        .isNotEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void aRunawayIsEndedAndTheNextTaskGetsANewProcess() {
    long pid = worker.call(PID, AMPLE, job());
    assertThatThrownBy(() -> worker.call(WorkerTest::spin, Duration.ofSeconds(1), job()))
        .hasMessage("the task took over 1 s, and was cut off");
    assertThat(
            ProcessHandle.of(pid)
                .map(ProcessHandle::onExit)
                .orElse(CompletableFuture.completedFuture(null)))
        .succeedsWithin(AMPLE);

    Job ignored = job();
    assertThatThrownBy(
            () -> worker.call(WorkerTest::spin, AMPLE, ignored, begun -> ignored.cancel()))
        .isInstanceOf(StoppedException.class);
    File left = worker.call((job, soFar) -> temporaryFile(), AMPLE, job());
    assertThat(left).exists();
    assertThatThrownBy(() -> worker.call((job, soFar) -> new long[20_000_000], AMPLE, job()))
        .hasMessageStartingWith("the task ran out of memory");
    await().until(() -> !left.exists());
    assertThat(worker.call(PID, AMPLE, job())).isNotEqualTo(pid);
  }
}
