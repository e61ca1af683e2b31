package dev.spate.service.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.internal.vet.AllowedSyntax;
import dev.spate.generator.Template;
import dev.spate.generator.internal.text.Address;
import dev.spate.kafka.Connection;
import dev.spate.learn.FieldChoices;
import dev.spate.llm.ModelSettings;
import dev.spate.llm.compiler.PromptFile;
import dev.spate.llm.fact.Finding;
import dev.spate.service.Job;
import dev.spate.service.LearnService;
import dev.spate.service.ModelUse;
import dev.spate.service.PreviewService;
import dev.spate.service.PromptService;
import dev.spate.service.TemplateFile;
import dev.spate.service.VerifyRequest;
import dev.spate.service.VerifyService;
import dev.spate.service.Workspace;
import dev.spate.service.preview.Preview;
import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The services for a caller that is not at the command line. They touch files only in a {@link
 * Workspace}, run no command, and work in other processes, which are cut off at a limit. Any thread
 * may call; calls of the same kind wait for each other. A task must not capture the sandbox itself.
 */
public final class Sandbox implements AutoCloseable {
  public static final Duration PREVIEW_LIMIT = Duration.ofSeconds(20);
  private static final Duration QUERY_LIMIT = Duration.ofMinutes(2);
  private static final Duration LEARN_LIMIT = Duration.ofMinutes(5);
  private static final Duration BOUNDED_LIMIT = Duration.ofMinutes(3);
  private static final Duration UNTIL_STOPPED = Duration.ofDays(3650);

  /** Gives the model's settings in the process that asks it. */
  public interface ModelSupplier extends Supplier<ModelSettings>, Serializable {}

  /** What a sample showed of a prompt's facts, and the sentences in which none was found. */
  public record Facts(String template, List<Finding> findings, List<String> unchecked)
      implements Serializable {}

  private final Workspace workspace;
  private final Worker previews;
  private final Worker drafts;
  private final Worker runs;
  private final Worker queries;

  public Sandbox(Workspace workspace) {
    this.workspace = workspace;
    previews = previewWorker(workspace.root());
    drafts = new Worker(workspace.root(), "making the template", Duration.ofSeconds(1));
    runs = new Worker(workspace.root(), "the run", Duration.ofSeconds(15));
    queries = new Worker(workspace.root(), "the query", Duration.ofSeconds(10));
  }

  /** A preview is over before the optimising compiler would pay. */
  public static Worker previewWorker(Path folder) {
    return new Worker(folder, "the preview", Duration.ofSeconds(3), "-XX:TieredStopAtLevel=1");
  }

  /** {@code text} stands in for the file's, unless it is null. */
  public TemplateFile template(String name, @Nullable String text) {
    return new TemplateFile(name, text, workspace);
  }

  public Preview preview(TemplateFile file, Job job) {
    return previews.call(
        (own, soFar) -> PreviewService.run(PreviewService.compile(file, ModelUse::none, own)),
        PREVIEW_LIMIT,
        job);
  }

  /**
   * Gives the text of a template.
   *
   * @param source a file, a folder of SQL, or {@code kafka:TOPIC}; with {@code content}, only a
   *     name
   */
  public String learn(
      String source, byte @Nullable [] content, Supplier<Connection> kafka, Job job) {
    boolean isTopic = content == null && Address.parse(source).isKafka();
    if (content == null && !isTopic) {
      String withoutMessage = source.replaceFirst("(?i)(?<=\\.proto)#[\\w.]*$", "");
      workspace.fileOrFolder(withoutMessage, file -> isSql(file.toString()));
    }
    // The tables of SQL keep their own names.
    String name = content == null || isSql(source) ? null : LearnService.nameOfFile(source);
    Connection cluster = isTopic ? kafka.get() : null;
    Workspace folder = workspace;
    return drafts.call(
        (own, soFar) ->
            LearnService.run(
                    new LearnService.Request(
                        content == null ? source : "-",
                        new ByteArrayInputStream(requireNonNullElse(content, new byte[0])),
                        name,
                        content != null && isSql(source) ? "sql" : null,
                        null,
                        cluster,
                        FieldChoices.NONE,
                        null),
                    folder::file,
                    own)
                .yaml(),
        LEARN_LIMIT,
        job);
  }

  private static boolean isSql(String name) {
    return name.matches("(?is).*\\.sql");
  }

  /** Measures a prompt's facts. If it has changed, it is compiled, which needs a model. */
  public Facts facts(String name, @Nullable ModelSupplier model, Job job) {
    Workspace folder = workspace;
    return drafts.call(
        (own, soFar) -> {
          PromptFile prompt = folder.prompt(name);
          String template = prompt.template().toString();
          if (prompt.isCurrent()) {
            // It may have been edited to name a file.
            new TemplateFile(template, null, folder).load(Template.loader());
          }
          List<PromptFile.Report> reports = new ArrayList<>();
          PromptService.run(
              new PromptService.Request(
                  List.of(Path.of(name)), false, model == null ? ModelUse::none : model),
              own,
              reports::add);
          return new Facts(
              template,
              reports.stream().flatMap(report -> report.findings().stream()).toList(),
              reports.stream().flatMap(report -> report.unchecked().stream()).toList());
        },
        UNTIL_STOPPED,
        job);
  }

  /** Runs to its end, or until it is cancelled. */
  public RunProgress generate(GenerateTask task, Job job, Consumer<RunProgress> soFar) {
    return runs.call(task, UNTIL_STOPPED, job, soFar);
  }

  /** Writes nothing unless the whole run is within {@link WriteLimits}. */
  public RunProgress generateBounded(GenerateTask task, Job job) {
    return runs.call(
        (own, soFar) -> {
          WriteLimits.check(task, own);
          return task.run(own, soFar);
        },
        BOUNDED_LIMIT,
        job);
  }

  /** Tests a pipeline that is running already, with events within {@link WriteLimits}. */
  public String verify(
      GenerateTask events,
      String expect,
      String topic,
      List<String> key,
      Duration within,
      Job job) {
    return queries.call(
        (own, soFar) -> {
          AllowedSyntax.requireReadOnly(expect);
          WriteLimits.check(events, own);
          VerifyRequest request =
              new VerifyRequest(
                  events.source(),
                  events.limits(),
                  new VerifyRequest.Check(
                      expect, "kafka:" + topic, key, null, within, null, false, null),
                  new VerifyRequest.ShellCommand(null, Path.of(""), null, null),
                  requireNonNull(events.kafka()),
                  false,
                  SqlSession::on,
                  ModelUse::none);
          return VerifyService.run(request, own).toJson();
        },
        BOUNDED_LIMIT,
        job);
  }

  /**
   * Runs one SELECT. A followed one gives {@code soFar} its result after each micro-batch, until it
   * is cancelled.
   *
   * @param tables by name, the files that are tables too
   * @param template the text of one whose first events stand in for its topics
   */
  public ResultRows query(
      String sql,
      Map<String, String> tables,
      @Nullable String template,
      boolean follow,
      Connection kafka,
      Job job,
      Consumer<ResultRows> soFar) {
    return queries.call(
        new QueryTask(
            sql,
            tables,
            template == null ? null : template("template.yaml", template),
            follow,
            kafka,
            workspace),
        follow ? UNTIL_STOPPED : QUERY_LIMIT,
        job,
        soFar);
  }

  @Override
  public void close() {
    List.of(runs, queries, drafts, previews).forEach(Worker::close);
  }
}
