package dev.spate.service;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Run;
import dev.spate.generator.Sink;
import dev.spate.generator.SpateException;
import dev.spate.generator.Summary;
import dev.spate.generator.Template;
import dev.spate.generator.TemplateLoader;
import dev.spate.generator.Topic;
import dev.spate.generator.TransactionalSink;
import dev.spate.llm.compiler.PromptFile;
import dev.spate.llm.prompt.DirectEvents;
import dev.spate.llm.prompt.Prompt;
import dev.spate.service.GenerateRequest.Limits;
import dev.spate.service.GenerateRequest.Source;
import dev.spate.service.Job.Level;
import dev.spate.service.sink.AttendedSink;
import dev.spate.service.sink.SinkProvider;
import dev.spate.service.sink.UnfinishedRunException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the events of a template or a prompt, and sends them to a destination. */
public final class GenerateService {
  private static final int PARALLEL_CALLS = 4;

  /**
   * What a run did.
   *
   * @param start the first event's time if the clock chose it, which a resumed run must be given
   * @param keptOldFile whether it was cancelled, and so left a file as it was
   */
  public record Result(Summary summary, @Nullable Instant start, boolean keptOldFile) {}

  /** What a model wrote itself. */
  public record DirectResult(DirectEvents.Outcome outcome, boolean keptOldFile) {}

  private GenerateService() {}

  /** A prompt is compiled first if it has changed. Progress is in events. */
  public static Result run(GenerateRequest request, Job job) {
    request.to().provider().preload();
    TemplateFile file = request.source().template().compiled(request.model(), job);
    TemplateLoader loader = Template.loader();
    request.to().provider().prepare(request.to(), loader);
    Template template = load(file, request.source(), request.limits(), loader);
    Limits limits = request.limits().counted(template.eventCount());
    Long asked = request.limits().count();
    if (asked != null && asked > 0 && template.sendsOnlyTables()) {
      job.notice(
          Level.WARNING,
          "--count does not size tables, and there is nothing else to send; for a learned template, run 'spate learn SOURCE --rows %s > %s' again, and for one of your own, add --set tables.NAME.rows=N"
              .formatted(asked, file.name()));
    }
    job.expect(limits.count());
    limits.applyTo(template); // Any mistake shows before a file is replaced or a topic made.
    Template timed = limits.followsClock() ? template.startingAt(limits.startTime()) : template;
    request.to().provider().check(request.to(), timed, dueSoFar(timed, limits));
    request.to().provider().notes(request.to(), template).forEach(job.notices(Level.NOTE));
    SinkProvider.Local provider = request.to().local();
    if (provider == null) {
      return SparkGeneration.run(template, limits, request.to(), job);
    }

    List<Path> inputs = new ArrayList<>(template.files());
    inputs.add(Path.of(file.name()));
    boolean replaces = provider.replacesFile(request.to(), template.topics(), inputs);
    Sink sink = provider.open(request.to(), template);
    if (limits.followsClock()) {
      // Connecting can take seconds, which would otherwise come out as a burst.
      template = template.startingAt(limits.startTime());
      job.notice(Level.INFO, "start: " + template.start());
    }
    Run run = limits.live() ? limits.applyTo(template).live() : limits.applyTo(template);
    run.onFallingBehind(
        () ->
            job.notice(
                Level.WARNING, "spate cannot keep up with this rate, and is sending events late"));
    job.watch(run::status);
    job.start(run::progress, attend(sink, job, run::stop));
    Summary summary;
    try {
      summary =
          sink instanceof TransactionalSink commits
              ? commit(run, commits, template, limits.skip(), job)
              : run.into(sink);
    } catch (UnfinishedRunException e) {
      throw limits.followsClock() ? e.startedAt(template.start()) : e;
    }
    return new Result(
        summary,
        limits.followsClock() ? template.start() : null,
        replaces && summary.cutShort() && job.isCancelled() && !limits.live());
  }

  /** Makes a run's events at full speed, for a sink that only looks at them. It asks no model. */
  public static void dryRun(
      GenerateRequest.Source source, Limits limits, Job job, Function<List<Topic>, Sink> sink) {
    Template template =
        load(source.template().compiled(ModelUse::none, job), source, limits, Template.loader());
    limits.counted(template.eventCount()).applyTo(template).into(sink.apply(template.topics()));
  }

  /** A failure says where to resume, unless it is a mistake that left nothing behind. */
  private static Summary commit(
      Run run, TransactionalSink sink, Template template, long skip, Job job) {
    sink.notes().forEach(job.notices(Level.NOTE));
    try {
      return run.into(sink);
    } catch (SpateException e) {
      long events = sink.committedEvents();
      // The rows of tables are committed all at once, so there is no place to resume at.
      if (events == 0 && (e instanceof BadInputException || template.sendsOnlyTables())) {
        throw e;
      }
      String committed = String.format(Locale.ROOT, "%nevents committed: %,d", events);
      throw new UnfinishedRunException(e.getMessage() + committed, skip + events);
    }
  }

  /** Has the model write a prompt's events itself, with no template. */
  public static DirectResult runDirect(GenerateRequest request, Job job) {
    Source source = request.source();
    Limits limits = request.limits().counted(OptionalLong.empty());
    job.expect(limits.count());
    if (!PromptFile.isPrompt(source.template().name())) {
      throw new BadInputException("--direct needs a prompt, which is a file ending in .md");
    }
    refuseWithDirect("--span", limits.span() != null);
    refuseWithDirect("--skip", limits.skip() != 0);
    refuseWithDirect("--only", !source.only().isEmpty());
    refuseWithDirect("--set", !source.overrides().isEmpty());
    refuseWithDirect("--rate", limits.rate() != null);
    refuseWithDirect("--live", limits.live());
    refuseWithDirect("--duration", limits.duration() != null);
    refuseWithDirect("--start", limits.start() != null);
    refuseWithDirect(
        "a registered schema",
        request.to().kafka() != null && request.to().kafka().usesRegisteredSchemas());
    SinkProvider.Local provider = request.to().local();
    if (provider == null) {
      throw new BadInputException("Spark and Parquet take the events of a template only");
    }

    Path file = Path.of(source.template().name());
    Prompt prompt = Prompt.read(file);
    try (ModelUse model = new ModelUse(request.model(), job)) {
      DirectEvents events =
          new DirectEvents(
              prompt, model.get(), Objects.requireNonNullElse(limits.threads(), PARALLEL_CALLS));
      boolean replaces = provider.replacesFile(request.to(), events.topics(), List.of(file));
      long count = requireNonNull(limits.count());
      int seed = Long.hashCode(Objects.requireNonNullElse(source.seed(), 0L));
      Sink sink = provider.open(request.to(), events.topics());
      job.start(events::progress, attend(sink, job, events::stop));
      DirectEvents.Outcome outcome = events.into(sink, count, seed);
      return new DirectResult(outcome, replaces && outcome.events() < count);
    }
  }

  /** Lets a sink talk to the user, and gives what stops both the events and the sink's waiting. */
  private static Runnable attend(Sink sink, Job job, Runnable stopEvents) {
    if (!(sink instanceof AttendedSink attended)) {
      return stopEvents;
    }
    attended.onNotice(job.notices(Level.INFO));
    return () -> {
      stopEvents.run();
      attended.hurry();
    };
  }

  private static void refuseWithDirect(String option, boolean given) {
    if (given) {
      throw new BadInputException(option + " is for templates, and does not go with --direct");
    }
  }

  static Template load(TemplateFile file, Source source, Limits limits, TemplateLoader loader) {
    source.overrides().forEach(loader::set);
    Optional.ofNullable(source.seed()).ifPresent(loader::seed);
    Template template = file.load(loader).only(source.only().toArray(String[]::new));
    if (limits.rate() != null) {
      template = template.atRate(limits.rate());
    }
    return limits.start() == null ? template : template.startingAt(limits.startTime());
  }

  /** Of a live run, only the events that are due already, since the rest wait for their time. */
  private static Run dueSoFar(Template template, Limits limits) {
    Run run = limits.applyTo(template);
    if (limits.live()) {
      Duration past = Duration.between(template.start(), Instant.now());
      Duration span = limits.span();
      Duration due = span != null && span.compareTo(past) < 0 ? span : past;
      run.span(due.isNegative() ? Duration.ZERO : due);
    }
    return run;
  }
}
