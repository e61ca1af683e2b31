package dev.spate.llm.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.Event;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import dev.spate.llm.BadAnswerException;
import dev.spate.llm.Json;
import java.util.List;
import java.util.stream.Stream;

/** Compiles and samples what was assembled, before anything relies on it. */
final class Trial {
  private static final int EVENTS = 500;

  private Trial() {}

  /** The first value of an expression that names nothing of an event. */
  static JsonNode expression(String expression) {
    Yaml value = new Yaml().hole("x", expression, "");
    String template =
        new Yaml().map("streams", new Yaml().map("s", new Yaml().map("value", value))).toString();
    return Json.firstIn(String.valueOf(sample(template).get(0).value())).path("x");
  }

  /** Checks that each event has the shape of an example of its topic. */
  static void template(String yaml, List<Part> kinds) {
    for (Event event : sample(yaml)) {
      JsonNode value = Json.firstIn(String.valueOf(event.value()));
      if (kinds.stream()
          .noneMatch(
              kind ->
                  kind.name.equals(event.topic()) && Shapes.TYPES.fit(kind, value).isPresent())) {
        throw new BadAnswerException("its events do not have the example's fields and types");
      }
    }
  }

  private static List<Event> sample(String yaml) {
    try (Stream<Event> events = Template.parse(yaml).run().count(EVENTS).threads(1).events()) {
      return events.toList();
    } catch (SpateException e) {
      throw new BadAnswerException(e.getMessage(), e);
    }
  }
}
