package dev.spate.bench;

import dev.spate.bench.results.Figure;
import dev.spate.bench.results.FigureTable;
import dev.spate.generator.SpateException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** One run of some suites, each beside its baselines. */
public final class Bench {
  private final List<Suite> suites;
  private final Size size;
  private final Class<?> spateMain;
  private final List<Figure> figures = new ArrayList<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  /**
   * @param spateMain the command line's entry point, for the suites that time whole commands
   */
  public Bench(List<Suite> suites, Size size, Class<?> spateMain) {
    this.suites = suites.stream().distinct().toList();
    this.size = size;
    this.spateMain = spateMain;
  }

  /**
   * Runs the suites, and rewrites {@code results} after each.
   *
   * @throws SpateException if a suite fails or gets a wrong answer, and so gives no figures
   */
  public void run(Path results, Consumer<String> progress) {
    try (Sitting sitting = new Sitting(size, spateMain, progress)) {
      Files.createDirectories(results.resolveSibling(""));
      ResultsFile file = new ResultsFile(results, suites, size, Instant.now());
      file.write(figures, false);
      for (Suite suite : suites) {
        CompletableFuture<List<Figure>> outcome = start(suite, sitting);
        CompletableFuture.anyOf(outcome, stopped).exceptionally(failure -> null).join();
        if (stopped.isDone()) {
          return;
        }
        figures.addAll(figuresOf(suite, outcome));
        file.write(figures, false);
      }
      file.write(figures, true);
    } catch (IOException e) {
      throw new SpateException("the bench cannot write its files: " + e, e);
    }
  }

  /** Makes {@link #run} end its processes, delete its data and return. Any thread may call it. */
  public void stop() {
    stopped.complete(null);
  }

  /** The figures of the suites that have ended, or nothing if none has. */
  public String table() {
    return figures.isEmpty() ? "" : FigureTable.of(figures);
  }

  /** On a thread that can be left behind, since a stop should not wait for Kafka's timeouts. */
  private static CompletableFuture<List<Figure>> start(Suite suite, Sitting sitting) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return suite.run(sitting);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        work -> {
          Thread thread = new Thread(work, "bench-" + suite);
          thread.setDaemon(true);
          thread.start();
        });
  }

  private static List<Figure> figuresOf(Suite suite, CompletableFuture<List<Figure>> outcome) {
    try {
      return outcome.join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof SpateException || cause instanceof UncheckedIOException) {
        throw new SpateException(
            "suite '" + suite + "' gives no figures: " + cause.getMessage(), cause);
      }
      throw e;
    }
  }
}
