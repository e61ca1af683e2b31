package dev.spate.service.sandbox;

import dev.spate.analytics.StoppedException;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.service.Job;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks, one at a time, in another Java process. Only a process can be stopped at any moment,
 * and can run out of memory without harm to this one. It stays for the next task, which finds it
 * warm, and is replaced if it had to be ended.
 */
public final class Worker implements AutoCloseable {
  /** What {@code -XX:+ExitOnOutOfMemoryError} exits with. */
  private static final int OUT_OF_MEMORY = 3;

  private static final long EXIT_SECONDS = 3;

  /**
   * It and all that it captures are serialised. It may give {@code soFar} results on any thread.
   */
  public interface Task<R extends Serializable> extends Serializable {
    R run(Job job, Consumer<R> soFar);
  }

  private final Path folder;
  private final String subject;
  private final Duration stopping;
  private final List<String> options;
  private volatile @Nullable Child child;
  private volatile boolean closed;

  private record Child(Process process, WorkerChannel channel) {}

  /**
   * Starts nothing before the first task.
   *
   * @param subject what messages call a task, as in "the preview"
   * @param stopping how long a task that is cancelled may take to end by itself
   * @param options for Java, beyond those of this process
   */
  public Worker(Path folder, String subject, Duration stopping, String... options) {
    this.folder = folder;
    this.subject = subject;
    this.stopping = stopping;
    this.options = List.of(options);
  }

  /** Throws what the task does. The job hears its notices, and can cancel it. */
  @SuppressWarnings("unchecked") // The task sends only what its type allows.
  public synchronized <R extends Serializable> R call(
      Task<R> task, Duration limit, Job job, Consumer<R> soFar) {
    if (job.isCancelled() || closed) {
      throw new StoppedException(null);
    }
    Child running = started();
    CompletableFuture<SpateException> cutOff = new CompletableFuture<>();
    var unused =
        cutOff
            .completeOnTimeout(
                new BadInputException(
                    subject + " took over " + limit.toSeconds() + " s, and was cut off"),
                limit.toMillis(),
                TimeUnit.MILLISECONDS)
            .thenRun(() -> end(running.process()));
    try {
      running.channel().send(task);
      job.start(() -> 0, () -> cancel(running, cutOff));
      while (true) {
        Object message = running.channel().receive();
        if (message instanceof WorkerMain.Notice notice) {
          job.notices(notice.level()).accept(notice.text());
        } else if (message instanceof WorkerMain.SoFar part) {
          soFar.accept((R) part.result());
        } else if (message instanceof SpateException failure) {
          throw failure;
        } else {
          return (R) message;
        }
      }
    } catch (UncheckedIOException e) {
      child = null;
      throw cutOff.isDone() ? cutOff.join() : died(running.process(), e);
    } finally {
      if (!cutOff.cancel(false)) {
        child = null;
      }
    }
  }

  public <R extends Serializable> R call(Task<R> task, Duration limit, Job job) {
    return call(task, limit, job, part -> {});
  }

  private void cancel(Child running, CompletableFuture<SpateException> cutOff) {
    var unused =
        cutOff.completeOnTimeout(
            new StoppedException(null), stopping.toMillis(), TimeUnit.MILLISECONDS);
    // Under the channel's lock, so that this cannot come after the next task and cancel that.
    synchronized (running.channel()) {
      try {
        if (!cutOff.isDone()) {
          running.channel().send(WorkerMain.Cancel.CANCEL);
        }
      } catch (UncheckedIOException ignored) {
        // It has died, which the caller is about to find.
      }
    }
  }

  private SpateException died(Process process, Exception cause) {
    end(process);
    int exit = process.onExit().join().exitValue();
    return exit == OUT_OF_MEMORY
        ? new BadInputException(
            subject + " ran out of memory, and was cut off; JAVA_OPTS=-Xmx4g sets the limit")
        : new SpateException("the process for " + subject + " ended with code " + exit, cause);
  }

  private Child started() {
    Child running = child;
    if (running == null || !running.process().isAlive()) {
      try {
        running = start();
      } catch (IOException e) {
        throw new SpateException("cannot start Java for " + subject + ": " + e.getMessage(), e);
      }
      child = running;
    }
    return running;
  }

  private Child start() throws IOException {
    // A process that runs out of memory or is killed cannot delete its own temporary files.
    File temporary = Files.createTempDirectory("spate-worker").toAbsolutePath().toFile();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith("org.slf4j."))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    command.addAll(options);
    command.add("-Djava.io.tmpdir=" + temporary);
    command.addAll(List.of("-XX:+ExitOnOutOfMemoryError", WorkerMain.class.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = builder.start();
    var unused = process.onExit().thenRun(() -> FileUtils.deleteQuietly(temporary));
    return new Child(
        process, new WorkerChannel(process.getInputStream(), process.getOutputStream()));
  }

  /** Gives it a moment to end in order. */
  private static void end(Process process) {
    process.toHandle().destroy();
    var unused =
        process
            .onExit()
            .completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS)
            .thenRun(process::destroyForcibly);
  }

  @Override
  public void close() {
    closed = true;
    Child running = child;
    if (running != null) {
      end(running.process());
      running.process().onExit().join();
    }
  }
}
