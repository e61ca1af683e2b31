package dev.spate.llm.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** One or more example events of one topic. */
record Examples(String topic, List<JsonNode> events) {
  Examples and(JsonNode event) {
    return new Examples(topic, Stream.concat(events.stream(), Stream.of(event)).toList());
  }
}
