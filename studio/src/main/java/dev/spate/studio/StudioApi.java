package dev.spate.studio;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.Counts;
import dev.spate.generator.internal.text.Times;
import dev.spate.service.DocumentService;
import dev.spate.service.GenerateRequest;
import dev.spate.service.Job;
import dev.spate.service.ReferenceService;
import dev.spate.service.TemplateFile;
import dev.spate.service.TopicsService;
import dev.spate.service.Workspace;
import dev.spate.service.preview.Preview;
import dev.spate.service.sandbox.GenerateTask;
import dev.spate.service.sandbox.Sandbox;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the page can ask for. Each call takes JSON, and gives a value that becomes JSON. */
public final class StudioApi implements AutoCloseable {
  private static final int NEWEST_RECORDS = 20;

  private record Example(String name, String summary, String text) {}

  private record Start(String folder, @Nullable String file, List<Example> examples) {}

  private final Workspace workspace;
  private final @Nullable String file;
  private final StudioCluster cluster;
  private final Sandbox.ModelSupplier model;
  private final Sandbox sandbox;
  private final DocumentService documents;

  /** The latest of each kind: {@code run}, {@code query} and {@code facts}. */
  private final Map<String, Activity> activities = new ConcurrentHashMap<>();

  private final AtomicReference<Job> previewing = new AtomicReference<>(quietJob());

  /** {@code file} is what the page opens first. */
  public StudioApi(
      Workspace workspace,
      @Nullable String file,
      StudioCluster cluster,
      Sandbox.ModelSupplier model) {
    this.workspace = workspace;
    this.file =
        file == null || Examples.names().contains(file)
            ? file
            : workspace.root().relativize(workspace.file(Address.localPath(file))).toString();
    this.cluster = cluster;
    this.model = model;
    sandbox = new Sandbox(workspace);
    documents = new DocumentService(workspace);
  }

  @Nullable Object call(String name, JsonNode given) {
    String file = given.path("name").asText();
    return switch (name) {
      case "start" -> start();
      case "vocabulary" -> ReferenceService.vocabulary();
      case "files" -> documents.list();
      case "read" -> documents.read(file);
      case "save" ->
          documents.save(file, given.path("text").asText(), given.path("known").textValue());
      case "preview" -> preview(template(given));
      case "learn" -> sandbox.learn(file, content(given), cluster::connection, quietJob());
      case "facts" ->
          begin(
              "facts",
              (job, soFar) ->
                  sandbox.facts(file, given.path("compile").asBoolean() ? model : null, job));
      case "cluster" -> cluster.shown();
      case "run" -> run(given);
      case "topics" -> TopicsService.list(cluster.connection(), given.path("search").asText());
      case "records" ->
          TopicsService.newest(cluster.connection(), given.path("topic").asText(), NEWEST_RECORDS);
      case "warm-up" ->
          sandbox.query(
              "SELECT 1", Map.of(), null, false, cluster.connection(), quietJob(), rows -> {});
      case "query" -> query(given);
      case "state" -> activity(given).map(Activity::state).orElse(null);
      case "stop" -> {
        activity(given).ifPresent(Activity::stop);
        yield null;
      }
      default -> throw new BadInputException("there is no such call");
    };
  }

  private Start start() {
    return new Start(
        workspace.root().toString(),
        file,
        Examples.names().stream()
            .map(name -> new Example(name, Examples.summary(name), Examples.text(name)))
            .toList());
  }

  private TemplateFile template(JsonNode given) {
    return sandbox.template(given.path("name").asText(), given.path("text").textValue());
  }

  /** The text has moved on, so a preview that is still at work is of no more use. */
  private Preview preview(TemplateFile template) {
    Job job = quietJob();
    requireNonNull(previewing.getAndSet(job)).cancel();
    return sandbox.preview(template, job);
  }

  private static byte @Nullable [] content(JsonNode given) {
    return given.has("base64") ? Base64.getDecoder().decode(given.path("base64").asText()) : null;
  }

  private synchronized Activity.State run(JsonNode given) {
    if (activities.containsKey("run") && activities.get("run").isRunning()) {
      throw new BadInputException("a run is under way; stop it first");
    }
    String to = given.path("to").asText();
    GenerateRequest.Limits limits =
        new GenerateRequest.Limits(
            0,
            option(given, "count", Counts::parse),
            null,
            option(given, "duration", Times::duration),
            given.path("live").asBoolean(),
            option(given, "rate", Function.identity()),
            null,
            null);
    return begin(
        "run",
        (job, soFar) ->
            sandbox.generate(
                new GenerateTask(
                    new GenerateRequest.Source(template(given)),
                    limits,
                    to,
                    given.path("overwrite").asBoolean(),
                    given.path("append").asBoolean(),
                    to.equals("kafka") ? cluster.connection() : null),
                job,
                soFar::accept));
  }

  private static <T> @Nullable T option(JsonNode given, String name, Function<String, T> parser) {
    String text = given.path(name).asText();
    return text.isEmpty() ? null : parser.apply(text);
  }

  private Activity.State query(JsonNode given) {
    Map<String, String> tables = new LinkedHashMap<>();
    given.path("tables").forEachEntry((name, path) -> tables.put(name, path.asText()));
    return begin(
        "query",
        (job, soFar) ->
            sandbox.query(
                given.path("sql").asText(),
                tables,
                null,
                given.path("follow").asBoolean(),
                cluster.connection(),
                job,
                soFar::accept));
  }

  /** Stops the last activity of that kind. */
  private Activity.State begin(String kind, BiFunction<Job, Consumer<Object>, Object> work) {
    Activity activity = new Activity(work);
    Optional.ofNullable(activities.put(kind, activity)).ifPresent(Activity::stop);
    return activity.state();
  }

  private Optional<Activity> activity(JsonNode given) {
    return Optional.ofNullable(activities.get(given.path("kind").asText()));
  }

  private static Job quietJob() {
    return new Job((level, text) -> {});
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
