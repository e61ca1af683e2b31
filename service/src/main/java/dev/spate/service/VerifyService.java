package dev.spate.service;

import static java.util.Objects.requireNonNullElse;

import dev.spate.analytics.StoppedException;
import dev.spate.broker.Broker;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.kafka.Connection;
import dev.spate.kafka.registry.RegisteredSchemas;
import dev.spate.verify.Verdict;
import dev.spate.verify.Verification;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Tests a pipeline with the events of a template or a prompt. */
public final class VerifyService {
  private static final Duration SUSTAIN_STEP = Duration.ofSeconds(10);
  private static final Duration SUSTAIN_P99 = Duration.ofSeconds(1);

  private VerifyService() {}

  /** A cancelled test throws {@link StoppedException}. */
  public static Verdict run(VerifyRequest request, Job job) {
    Verification test = verification(request, job);
    job.start(() -> 0, test::stop);
    try (Broker broker = request.privateBroker() ? Broker.start() : null) {
      Connection kafka = request.kafka();
      if (broker != null) {
        job.notice(Job.Level.INFO, "started a private broker at " + broker.address());
        kafka = kafka.with("bootstrap.servers", broker.address());
      }
      return request.check().sustain()
          ? test.sustain(
              kafka,
              requireNonNullElse(request.limits().duration(), SUSTAIN_STEP),
              requireNonNullElse(request.check().p99(), SUSTAIN_P99))
          : test.run(kafka);
    }
  }

  private static Verification verification(VerifyRequest request, Job job) {
    GenerateRequest.Limits limits = request.limits();
    VerifyRequest.Check check = request.check();
    VerifyRequest.ShellCommand command = request.command();
    TemplateFile file = request.source().template().compiled(request.model(), job);
    RegisteredSchemas schemas = new RegisteredSchemas(request.kafka());
    Template template =
        GenerateService.load(file, request.source(), limits, Template.loader().schemas(schemas));
    schemas.requireFound(template.topics().stream().map(Topic::name).toList());
    boolean live = limits.live() || limits.duration() != null || check.sustain();
    if (live && limits.start() == null) {
      template = template.startingAt(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }
    Verification test =
        Verification.of(template)
            .skip(limits.skip())
            .expect(check.expect())
            .sql(request.sql())
            .actual(check.actual())
            .key(check.key().toArray(String[]::new))
            .onProgress(job.notices(Job.Level.INFO));
    if (live) {
      test.live();
    }
    Optional.ofNullable(limits.count()).ifPresent(test::count);
    Optional.ofNullable(limits.span()).ifPresent(test::span);
    Optional.ofNullable(limits.duration()).ifPresent(test::duration);
    Optional.ofNullable(limits.threads()).ifPresent(test::threads);
    Optional.ofNullable(check.tolerance()).ifPresent(test::tolerance);
    Optional.ofNullable(check.within()).ifPresent(test::within);
    Optional.ofNullable(check.warmUp()).ifPresent(test::warmUp);
    if (command.run() != null) {
      test.command(command.run(), command.log());
    } else if (request.privateBroker()) {
      // Only once the query has been checked, so that it can be tried with no pipeline.
      test.pipeline(
          address -> {
            throw new BadInputException(
                "--expect is in order, but there is no pipeline; start it with --run, or name the cluster that it reads with -b");
          });
    }
    Optional.ofNullable(command.startup()).ifPresent(test::startup);
    Optional.ofNullable(command.killEvery()).ifPresent(test::killEvery);
    return test;
  }
}
