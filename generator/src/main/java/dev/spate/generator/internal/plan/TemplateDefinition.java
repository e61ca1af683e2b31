package dev.spate.generator.internal.plan;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.expression.Builtin;
import dev.spate.generator.internal.expression.CompilationContext;
import dev.spate.generator.internal.expression.Mistakes;
import dev.spate.generator.internal.faker.FakerProvider;
import dev.spate.generator.internal.schedule.Rate;
import dev.spate.generator.internal.text.Times;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.yaml.Position;
import dev.spate.generator.internal.yaml.YamlMap;
import dev.spate.generator.internal.yaml.YamlNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A template as it was read, with all that it needs to be compiled.
 *
 * @param runningTypes the types of its running values, which the first compilation finds
 */
public record TemplateDefinition(
    YamlNode root,
    TableFiles files,
    List<Builtin> functions,
    String topicPrefix,
    Map<String, Type> runningTypes) {
  private static final int SPARE_PASSES = 4;
  private static final Instant DEFAULT_START = Instant.parse("2025-01-01T00:00:00Z");
  private static final List<String> KEYS =
      List.of("seed", "start", "locale", "running", "tables", "streams", "flows", "trees");

  /**
   * Compiles it, from {@code start} in place of its own, and with its rates times {@code factor}.
   */
  public CompiledTemplate compile(@Nullable Instant start, Rate factor, TopicSchemas schemas) {
    return Mistakes.gather(mistakes -> compile(start, factor, schemas, mistakes));
  }

  private CompiledTemplate compile(
      @Nullable Instant start, Rate factor, TopicSchemas schemas, Mistakes mistakes) {
    YamlMap template = mistakes.allowing(root.mapping("a template"), "a template", KEYS);
    for (int pass = 0; pass <= SPARE_PASSES + template.section("running").size(); pass++) {
      CompilationContext compilation = context(template, start, mistakes);
      CompiledTemplate compiled = compile(template, compilation, factor, schemas);
      if (!compilation.running().widened()) {
        return compiled;
      }
    }
    throw template
        .require("running", "a template")
        .error("a running value holds itself, and so would grow with every event");
  }

  private CompilationContext context(YamlMap template, @Nullable Instant start, Mistakes mistakes) {
    Instant written =
        template
            .find("start")
            .flatMap(
                mistakes.attempting(
                    node -> node.parsed("'start'", text -> checked(Times.instant(text)))))
            .orElse(DEFAULT_START);
    long seed =
        template
            .find("seed")
            .flatMap(
                mistakes.attempting(node -> node.whole("'seed'", Long.MIN_VALUE, Long.MAX_VALUE)))
            .orElse(0L);
    long startMicros = Times.micros(start == null ? written : checked(start));
    String locale =
        template
            .find("locale")
            .flatMap(
                mistakes.attempting(node -> node.parsed("'locale'", FakerProvider::checkLocale)))
            .orElse("en");
    return new CompilationContext(
        mistakes, seed, startMicros, locale, sourceNames(template), functions, runningTypes);
  }

  private CompiledTemplate compile(
      YamlMap template, CompilationContext compilation, Rate factor, TopicSchemas schemas) {

    TopicCollector topics = new TopicCollector(schemas);
    EventCompiler events =
        new EventCompiler(new EmitterCompiler(compilation, topics, schemas, topicPrefix));
    ScheduleCompiler schedules = new ScheduleCompiler(compilation, factor);
    List<RecordSource> sources = new ArrayList<>();
    TableCompiler tables = new TableCompiler(compilation, files, events);
    StreamCompiler streams = new StreamCompiler(compilation, schedules, events);
    FlowCompiler flows = new FlowCompiler(compilation, schedules, events);
    template.section("trees").forEach(compilation.trees()::declare);
    for (String section : sectionsInOrder(template)) {
      for (YamlMap.Entry entry : template.section(section)) {
        switch (section) {
          case "running" -> compilation.running().declare(entry, compilation);
          case "tables" ->
              compilation.attemptSource(entry, () -> tables.compile(entry).ifPresent(sources::add));
          case "streams" ->
              compilation.attemptSource(entry, () -> sources.add(streams.compile(entry)));
          default -> compilation.attemptSource(entry, () -> sources.add(flows.compile(entry)));
        }
      }
    }
    compilation.mistakes().stopIfAny();
    if (sources.isEmpty()) {
      throw template.error(
          "the template sends nothing; it needs 'streams', 'flows', or a table with a 'topic'");
    }
    return new CompiledTemplate(
        compilation.startMicros(),
        compilation.slotCount(),
        sources,
        topics.byName(sources),
        compilation.picks());
  }

  /** Running values and tables, and then streams and flows, each pair in the order of the file. */
  private static List<String> sectionsInOrder(YamlMap template) {
    return Stream.of(Set.of("running", "tables"), Set.of("streams", "flows"))
        .flatMap(pair -> template.byName().keySet().stream().filter(pair::contains))
        .toList();
  }

  private static Instant checked(Instant start) {
    if (start.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
        || start.isAfter(Instant.parse("9999-12-31T23:59:59Z"))) {
      throw new BadInputException("the start must be in the years 1 to 9999, but is " + start);
    }
    return start;
  }

  /** A name keys its draws, so no two tables, streams or flows may share one. */
  private static Set<String> sourceNames(YamlMap template) {
    Map<String, Position> seen = new HashMap<>();
    for (String section : List.of("tables", "streams", "flows")) {
      for (YamlMap.Entry entry : template.section(section)) {
        Position earlier = seen.put(entry.name(), entry.position());
        if (earlier != null) {
          throw entry.error(
              "the name '%s' is taken at %s; rename one, and keep the topic's name with 'topic'"
                  .formatted(entry.name(), earlier));
        }
      }
    }
    return seen.keySet();
  }
}
