package dev.spate.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Examples;
import dev.spate.kafka.Connection;
import dev.spate.service.GenerateRequest;
import dev.spate.service.Job;
import dev.spate.service.ReferenceService;
import dev.spate.service.TemplateFile;
import dev.spate.service.TopicsService;
import dev.spate.service.preview.PreviewText;
import dev.spate.service.sandbox.GenerateTask;
import dev.spate.service.sandbox.ResultRows;
import dev.spate.service.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns each tool's arguments, which fit its schema, into a call of a service, and that into text.
 */
public record AssistantTools(Sandbox sandbox, Connection kafka) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_FUNCTIONS = 60;

  String call(String tool, JsonNode given, Job job) {
    return switch (tool) {
      case "reference" ->
          given.has("search")
              ? functions(given.path("search").asText())
              : ReferenceService.language();
      case "examples" ->
          given.has("name") ? Examples.text(given.path("name").asText()) : examples();
      case "preview" ->
          String.join("\n", new PreviewText(200, 3).lines(sandbox.preview(template(given), job)));
      case "learn" -> learn(given, job);
      case "topics" -> topics(given);
      case "sql" -> sql(given, job);
      case "generate" ->
          json(sandbox.generateBounded(events(given, given.path("to").asText()), job));
      case "verify" ->
          sandbox.verify(
              events(given, "kafka"),
              given.path("expect").asText(),
              given.path("actual").asText(),
              given.path("key").valueStream().map(JsonNode::asText).toList(),
              Duration.ofSeconds(given.path("within").asLong(30)),
              job);
      default -> throw new IllegalArgumentException(tool);
    };
  }

  private static String functions(String word) {
    Iterator<String> found = ReferenceService.functions(word);
    List<String> lines = new ArrayList<>();
    while (found.hasNext() && lines.size() < MAX_FUNCTIONS) {
      lines.add(found.next());
    }
    return String.join("\n", lines)
        + (found.hasNext() ? "\n[there are more; search for a longer word]" : "");
  }

  private static String examples() {
    return Examples.names().stream()
        .map(name -> name + ": " + Examples.summary(name))
        .collect(joining("\n"));
  }

  private TemplateFile template(JsonNode given) {
    if (given.has("template") == given.has("file")) {
      throw new BadInputException("give either 'template' or 'file'");
    }
    return sandbox.template(
        given.path("file").asText("template.yaml"), given.path("template").textValue());
  }

  private String learn(JsonNode given, Job job) {
    byte[] content = given.has("content") ? given.path("content").asText().getBytes(UTF_8) : null;
    return sandbox.learn(given.path("source").asText(), content, () -> kafka, job);
  }

  private String topics(JsonNode given) {
    List<?> found =
        given.has("topic")
            ? TopicsService.newest(
                kafka, given.path("topic").asText(), given.path("records").asInt(5))
            : TopicsService.list(kafka, given.path("search").asText());
    return found.isEmpty()
        ? "none"
        : found.stream().map(AssistantTools::json).collect(joining("\n"));
  }

  private String sql(JsonNode given, Job job) {
    Map<String, String> tables = new LinkedHashMap<>();
    given.path("tables").forEachEntry((name, path) -> tables.put(name, path.asText()));
    ResultRows result =
        sandbox.query(
            given.path("query").asText(),
            tables,
            given.path("template").textValue(),
            false,
            kafka,
            job,
            rows -> {});
    return Stream.concat(Stream.of(result.columns(), result.types()), result.rows().stream())
            .map(AssistantTools::json)
            .collect(joining("\n"))
        + (result.cut() ? "\n[there are more rows]" : "");
  }

  private GenerateTask events(JsonNode given, String to) {
    Long seed = given.has("seed") ? given.path("seed").asLong() : null;
    return new GenerateTask(
        new GenerateRequest.Source(template(given), seed, Map.of(), List.of()),
        new GenerateRequest.Limits(
            0,
            given.path("count").asLong(),
            null,
            null,
            false,
            null,
            given.path("start").textValue(),
            null),
        to,
        false,
        false,
        to.equals("kafka") ? kafka : null);
  }

  private static String json(Object value) {
    return JSON.valueToTree(value).toString();
  }
}
