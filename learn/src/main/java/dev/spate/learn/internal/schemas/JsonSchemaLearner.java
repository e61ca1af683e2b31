package dev.spate.learn.internal.schemas;

import com.google.auto.service.AutoService;
import dev.spate.generator.BadInputException;
import dev.spate.learn.Learner;
import dev.spate.learn.LearnerInput;
import dev.spate.learn.draft.Draft;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns from a JSON Schema. */
@AutoService(Learner.class)
public final class JsonSchemaLearner implements Learner {
  @Override
  public String name() {
    return "json-schema";
  }

  @Override
  public boolean recognisesObject(Map<String, Object> object) {
    // An event may name its own schema, but only a schema names the standard.
    boolean declared = String.valueOf(object.get("$schema")).contains("json-schema.org");
    String type = String.valueOf(object.get("type"));
    boolean hasProperties =
        object.get("properties") instanceof Map<?, ?> properties
            && !properties.isEmpty()
            && type.matches("null|.*object.*")
            && properties.values().stream()
                .allMatch(value -> value instanceof Map || value instanceof Boolean)
            && (object.containsKey("type") || object.containsKey("required"));
    boolean hasItems = type.equals("array") && object.get("items") instanceof Map;
    boolean combined =
        Stream.of("$defs", "$ref", "allOf", "anyOf", "oneOf").anyMatch(object::containsKey);
    return declared || hasProperties || hasItems || combined;
  }

  @Override
  public Draft learn(String stream, LearnerInput input) {
    String several = "a JSON Schema is one object, but there are several";
    Object schema = input.onlyRow().orElseThrow(() -> new BadInputException(several));
    return new JsonSchemaNodes(schema, input).draft(stream);
  }

  public static Draft draft(String stream, @Nullable Object schema) {
    if (!(schema instanceof Map)) {
      throw new BadInputException("a JSON Schema is an object, as in {\"type\": \"object\"}");
    }
    return new JsonSchemaNodes(schema, null).draft(stream);
  }
}
