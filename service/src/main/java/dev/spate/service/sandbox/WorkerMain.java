package dev.spate.service.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.StoppedException;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.TemplateException;
import dev.spate.service.Job;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.io.UncheckedIOException;

/** The process of a {@link Worker}. It answers each task with its result or its failure. */
final class WorkerMain {
  record Notice(Job.Level level, String text) implements Serializable {}

  record SoFar(Serializable result) implements Serializable {}

  enum Cancel {
    CANCEL
  }

  private WorkerMain() {}

  public static void main(String[] args) {
    WorkerChannel parent = new WorkerChannel(System.in, new FileOutputStream(FileDescriptor.out));
    // What a library or a user's function prints must not get among the answers.
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.setOut(err);
    // A task fails when Spark is shut down under it, and that is no bug to report.
    Runtime.getRuntime().addShutdownHook(new Thread(err::close));
    // The folder is this process's own, and the parent may not live to delete it.
    new File(System.getProperty("java.io.tmpdir")).deleteOnExit();
    Job job = new Job((level, text) -> {});
    try {
      while (true) {
        if (parent.receive() instanceof Worker.Task<?> task) {
          job = start(task, parent, err);
        } else {
          job.cancel();
        }
      }
    } catch (UncheckedIOException parentHasGone) {
      System.exit(0);
    }
  }

  private static Job start(Worker.Task<?> task, WorkerChannel parent, PrintStream err) {
    Job job = new Job((level, text) -> parent.send(new Notice(level, text)));
    new Thread(() -> parent.send(answer(task, job, parent, err)), "spate-task").start();
    return job;
  }

  /** A failure goes without its cause, which may not be serialisable. */
  private static Serializable answer(
      Worker.Task<?> task, Job job, WorkerChannel parent, PrintStream err) {
    try {
      return task.run(job, result -> parent.send(new SoFar(result)));
    } catch (TemplateException e) {
      return new TemplateException(e.mistakes(), null);
    } catch (StoppedException e) {
      return new StoppedException(null);
    } catch (BadInputException e) {
      return new BadInputException(String.valueOf(e.getMessage()));
    } catch (SpateException e) {
      return new SpateException(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error bug) {
      bug.printStackTrace(err);
      return new SpateException(
          "spate failed with " + bug.getClass().getName() + "; its standard error has the details");
    }
  }
}
