package dev.spate.llm.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spate.llm.BadAnswerException;
import dev.spate.llm.Json;
import dev.spate.llm.Lines;
import dev.spate.llm.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Has the model make up the example for a prompt that has none. */
final class ExampleQuestion {
  private static final int MAX_FIELDS = 16;
  private static final Schema FIELD =
      Schema.object()
          .with("name", Schema.textLike("^[a-z][a-zA-Z0-9_]{0,30}$"))
          .with("type", Schema.oneOf(List.of("text", "number", "boolean", "time")))
          .with("example", Schema.text(60));

  private ExampleQuestion() {}

  /** The prompt's own examples, or else the model's. */
  static List<Part> kinds(Interview interview) {
    List<Examples> given = interview.prompt().kinds();
    if (!given.isEmpty()) {
      return given.stream().map(Part::of).toList();
    }
    Schema schema = Schema.object().with("fields", Schema.list(FIELD, 2, MAX_FIELDS));
    JsonNode event =
        interview
            .model()
            .ask(interview.request("example", Map.of(), schema, 700), ExampleQuestion::event);
    return List.of(Part.of(new Examples(interview.prompt().topic(), List.of(event))));
  }

  private static JsonNode event(JsonNode answer) {
    ObjectNode event = Json.MAPPER.createObjectNode();
    for (JsonNode field : answer.path("fields").valueStream().limit(MAX_FIELDS).toList()) {
      String name = field.path("name").asText();
      String example = Lines.one(field.path("example").asText());
      String type = field.path("type").asText();
      if (!name.matches("[A-Za-z]\\w{0,40}")) {
        throw new BadAnswerException("a name must be one word, such as user_id");
      } else if (event.has(name)) {
        continue;
      }
      if (type.equals("time")) {
        event.put(name, "2025-01-01T00:00:00.000Z");
      } else if (type.equals("boolean")) {
        event.put(name, Boolean.parseBoolean(example));
      } else if (type.equals("number") && example.matches("-?(0|[1-9]\\d{0,11})")) {
        event.put(name, Long.parseLong(example));
      } else if (type.equals("number") && example.matches("-?\\d{1,9}\\.\\d{1,6}")) {
        event.put(name, new BigDecimal(example));
      } else {
        event.put(name, example);
      }
    }
    if (event.size() < 2) {
      throw new BadAnswerException("give at least two different fields");
    }
    return event;
  }
}
