package dev.spate.service.sandbox;

import static java.util.Objects.requireNonNull;

import dev.spate.analytics.Destination;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.SqlSettings;
import dev.spate.analytics.internal.vet.AllowedSyntax;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.service.Job;
import dev.spate.service.QueryRequest;
import dev.spate.service.QueryService;
import dev.spate.service.TemplateFile;
import dev.spate.service.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One read-only query, as {@link Sandbox#query} describes it. */
record QueryTask(
    String sql,
    Map<String, String> tables,
    @Nullable TemplateFile template,
    boolean follow,
    Connection kafka,
    Workspace workspace)
    implements Worker.Task<ResultRows> {
  private static final Duration REFRESH = Duration.ofMillis(500);

  /** What Spark does not open in a folder, such as {@code _SUCCESS} and checksums. */
  private static final Pattern SKIPPED = Pattern.compile("(^|/)(\\.|_[^=/]*(/|$))");

  /** Never closed, so that Spark does not stop between queries. */
  private static @Nullable SqlSession kept;

  @Override
  public ResultRows run(Job job, Consumer<ResultRows> soFar) {
    AllowedSyntax.requireReadOnly(sql);
    SqlSettings settings = SqlSession.on(kafka);
    tables.forEach((name, path) -> settings.table(name, location(path)));
    if (template != null) {
      settings.tables(template.load(Template.loader()));
    }
    if (kept == null) {
      kept = SqlSession.on(kafka).open();
    }
    AtomicReference<ResultRows> last = new AtomicReference<>(ResultRows.NONE);
    Consumer<ResultRows> keep = last::set;
    Destination rows = new ResultRowsDestination(follow ? keep.andThen(soFar) : keep);
    QueryService.run(
        new QueryRequest(
            sql,
            null,
            settings,
            new QueryRequest.Following(follow, follow ? REFRESH : null, null),
            new QueryRequest.ResultTo(rows, rows, null, null)),
        job);
    return requireNonNull(last.get());
  }

  private String location(String name) {
    Path path = workspace.fileOrFolder(name, file -> !SKIPPED.matcher(file.toString()).find());
    if (!Files.exists(path)) {
      // Spark would take it as a pattern, whose matches nobody has checked.
      throw new BadInputException("there is no file or folder " + name);
    }
    if (Files.exists(path.resolve("metadata")) || Files.exists(path.resolve("_spark_metadata"))) {
      throw new BadInputException(
          name + " has a list of its files, which could be anywhere; query it with 'spate sql'");
    }
    if (path.toString().matches("(?is).*\\.ya?ml")) {
      // Loading it checks the files that it names.
      new TemplateFile(path.toString(), null, workspace).load(Template.loader());
    }
    return path.toString();
  }
}
