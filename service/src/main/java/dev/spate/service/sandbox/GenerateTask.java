package dev.spate.service.sandbox;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Run;
import dev.spate.generator.Summary;
import dev.spate.kafka.Connection;
import dev.spate.service.GenerateRequest;
import dev.spate.service.GenerateService;
import dev.spate.service.Job;
import dev.spate.service.ModelUse;
import dev.spate.service.Workspace;
import dev.spate.service.sink.HttpOptions;
import dev.spate.service.sink.SinkProvider;
import dev.spate.service.sink.SinkRequest;
import dev.spate.service.sink.StorageSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run of {@code generate} for a template in a workspace. The names are those of its options.
 *
 * @param to {@code kafka}, a file or a folder, {@code parquet:PATH}, or an address of PostgreSQL or
 *     HTTP
 * @param kafka null unless the events go there
 */
public record GenerateTask(
    GenerateRequest.Source source,
    GenerateRequest.Limits limits,
    String to,
    boolean overwrite,
    boolean append,
    @Nullable Connection kafka)
    implements Worker.Task<RunProgress> {
  private static final long REPORT_MILLIS = 250;

  /** PostgreSQL's other parameters, and other drivers' addresses, can name files and classes. */
  private static final Pattern SERVER =
      Pattern.compile("https?://.*|postgres(ql)?://[^?]*(\\?sslmode=[a-z-]+)?");

  /** Whether it goes to the cluster or to files, and so to no server that it names itself. */
  boolean staysHere() {
    return !to.contains(":") || to.startsWith("parquet:");
  }

  @Override
  public RunProgress run(Job job, Consumer<RunProgress> soFar) {
    checkDestination(requireNonNull(source.template().workspace()));
    SinkRequest sink =
        new SinkRequest(
            SinkProvider.of(to),
            to,
            null,
            overwrite,
            append,
            kafka,
            Map.of(),
            StorageSettings.NONE,
            HttpOptions.NONE,
            List.of());
    ScheduledExecutorService reports = Executors.newSingleThreadScheduledExecutor();
    job.onStart(
        () -> {
          Instant begun = Instant.now();
          var unused =
              reports.scheduleAtFixedRate(
                  () ->
                      soFar.accept(
                          RunProgress.of(
                              job.status(), job.total(), Duration.between(begun, Instant.now()))),
                  0,
                  REPORT_MILLIS,
                  TimeUnit.MILLISECONDS);
        });
    try {
      GenerateService.Result result =
          GenerateService.run(new GenerateRequest(source, limits, sink, ModelUse::none), job);
      if (result.keptOldFile()) {
        job.notices(Job.Level.NOTE)
            .accept("stopped before the end, so " + sink.describe() + " keeps its old contents");
      }
      Summary made = result.summary();
      return RunProgress.of(
          new Run.Status(made.events(), made.tableRows(), made.faults(), made.lag()),
          job.total(),
          made.elapsed());
    } finally {
      reports.shutdown();
    }
  }

  private void checkDestination(Workspace workspace) {
    if (to.startsWith("parquet:")) {
      workspace.fileOrFolder(plainPath(to.substring("parquet:".length())) + "/");
    } else if (!to.equals("kafka") && !SERVER.matcher(to).matches()) {
      workspace.fileOrFolder(plainPath(to));
    }
  }

  private static String plainPath(String text) {
    if (text.contains(":") || text.isBlank()) {
      throw new BadInputException(
          "this server writes to kafka, a file, DIR/, parquet:PATH, a URL, or postgres://USER@HOST/DB with no parameter but sslmode");
    }
    return text;
  }
}
