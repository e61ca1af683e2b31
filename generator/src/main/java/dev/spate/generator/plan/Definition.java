package dev.spate.generator.plan;

import dev.spate.generator.BadInputException;
import dev.spate.generator.expression.Builtin;
import dev.spate.generator.expression.Compilation;
import dev.spate.generator.faker.Providers;
import dev.spate.generator.schedule.Rate;
import dev.spate.generator.text.Times;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Position;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A template as it was read, with all that it needs to be compiled. */
public record Definition(Node root, TableFiles files, List<Builtin> functions, String topicPrefix) {
  private static final Instant DEFAULT_START = Instant.parse("2025-01-01T00:00:00Z");
  private static final List<String> KEYS =
      List.of("seed", "start", "locale", "tables", "streams", "flows");

  /** Compiles it, from {@code start} in place of its own, and with its rates scaled. */
  public Plan compile(@Nullable Instant start, UnaryOperator<Rate> scale) {
    Schemas schemas = new Schemas(files);
    Plan plan = compile(start, scale, schemas);
    if (schemas.anyRequested()) {
      schemas.settle(plan);
      plan = compile(start, scale, schemas);
      Rehearsal.check(plan);
    }
    return plan;
  }

  private Plan compile(@Nullable Instant start, UnaryOperator<Rate> scale, Schemas schemas) {
    Mapping template = root.mapping("a template").allowing("a template", KEYS);
    Instant written =
        template
            .find("start")
            .map(
                node ->
                    node.position().locating(() -> checked(Times.instant(node.text("'start'")))))
            .orElse(DEFAULT_START);
    Compilation compilation =
        new Compilation(
            template
                .find("seed")
                .map(node -> node.whole("'seed'", Long.MIN_VALUE, Long.MAX_VALUE))
                .orElse(0L),
            Times.micros(start == null ? written : checked(start)),
            template.find("locale").map(Definition::locale).orElse("en"),
            pickableNames(template),
            functions);
    Topics topics = new Topics(schemas);
    Emitters emitters = new Emitters(compilation, topics, schemas, topicPrefix);
    Schedules schedules = new Schedules(compilation, scale);
    List<Origin> origins = new ArrayList<>();
    for (Mapping.Entry table : template.section("tables")) {
      new Tables(compilation, files, emitters).compile(table).ifPresent(origins::add);
    }
    for (String section : template.byName().keySet()) {
      if (section.equals("streams")) {
        template
            .section(section)
            .forEach(
                stream ->
                    origins.add(new Streams(compilation, schedules, emitters).compile(stream)));
      } else if (section.equals("flows")) {
        template
            .section(section)
            .forEach(
                flow -> origins.add(new Flows(compilation, schedules, emitters).compile(flow)));
      }
    }
    if (origins.isEmpty()) {
      throw template
          .position()
          .error(
              "the template sends nothing; it needs 'streams', 'flows', or a table with a 'topic'");
    }
    return new Plan(compilation.startMicros(), compilation.slotCount(), origins, topics.byName());
  }

  private static Instant checked(Instant start) {
    if (start.isBefore(Instant.parse("0001-01-01T00:00:00Z"))
        || start.isAfter(Instant.parse("9999-12-31T23:59:59Z"))) {
      throw new BadInputException("the start must be in the years 1 to 9999, but is " + start);
    }
    return start;
  }

  private static String locale(Node node) {
    return node.position()
        .locating(
            () -> {
              String name = node.text("'locale'");
              Providers.checkLocale(name);
              return name;
            });
  }

  /** A name keys its draws, so no two tables, streams or flows may share one. */
  private static Set<String> pickableNames(Mapping template) {
    Map<String, Position> seen = new HashMap<>();
    Set<String> pickable = new HashSet<>();
    for (String section : List.of("tables", "streams", "flows")) {
      for (Mapping.Entry entry : template.section(section)) {
        Position earlier = seen.put(entry.name(), entry.position());
        if (earlier != null) {
          throw entry
              .position()
              .error(
                  "the name '"
                      + entry.name()
                      + "' is taken at "
                      + earlier
                      + "; rename one, and keep the topic's name with 'topic'");
        }
        if (!section.equals("flows")) {
          pickable.add(entry.name());
        }
      }
    }
    return pickable;
  }
}
