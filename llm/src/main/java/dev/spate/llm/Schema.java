package dev.spate.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Map;

/** A JSON Schema in the subset that OpenAI's strict mode and llama.cpp's grammars both take. */
public final class Schema {
  private static final int MAX_EXPONENT = 30;

  private final ObjectNode json;

  private Schema(ObjectNode json) {
    this.json = json;
  }

  private static ObjectNode typed(String type) {
    return Json.MAPPER.createObjectNode().put("type", type);
  }

  public static Schema text(int maxLength) {
    return new Schema(typed("string").put("maxLength", maxLength));
  }

  /** The pattern steers a server that enforces it. {@link #check} leaves it to the caller. */
  public static Schema textLike(String pattern) {
    return new Schema(typed("string").put("pattern", pattern));
  }

  public static Schema integer() {
    return new Schema(typed("integer"));
  }

  public static Schema number() {
    return new Schema(typed("number"));
  }

  public static Schema flag() {
    return new Schema(typed("boolean"));
  }

  public static Schema nothing() {
    return new Schema(typed("null"));
  }

  public static Schema oneOf(Collection<String> words) {
    return new Schema(typed("string").set("enum", Json.MAPPER.valueToTree(words)));
  }

  public static Schema oneOfNumbers(Collection<? extends Number> numbers) {
    return new Schema(typed("number").set("enum", Json.MAPPER.valueToTree(numbers)));
  }

  public static Schema list(Schema item, int min, int max) {
    return new Schema(
        typed("array").put("minItems", min).put("maxItems", max).set("items", item.json));
  }

  /** An object with no properties yet. */
  public static Schema object() {
    ObjectNode json = typed("object");
    json.putObject("properties");
    json.putArray("required");
    return new Schema(json.put("additionalProperties", false));
  }

  /** This object with one more required property. Models answer in this order. */
  public Schema with(String name, Schema property) {
    ObjectNode copy = json.deepCopy();
    copy.withObjectProperty("properties").set(name, property.json);
    copy.withArrayProperty("required").add(name);
    return new Schema(copy);
  }

  JsonNode json() {
    return json;
  }

  /** Refuses a missing property, a wrong type, or a value that is not among the choices. */
  void check(JsonNode answer) {
    check(json, answer, "the answer");
  }

  private static void check(JsonNode schema, JsonNode value, String place) {
    String type = schema.path("type").asText();
    boolean number = value.isNumber() && Math.abs(value.decimalValue().scale()) <= MAX_EXPONENT;
    boolean fits =
        switch (type) {
          case "object" -> value.isObject();
          case "array" -> value.isArray();
          case "string" -> value.isTextual();
          case "boolean" -> value.isBoolean();
          case "integer" -> number && value.canConvertToExactIntegral();
          case "number" -> number;
          default -> value.isNull();
        };
    if (!fits) {
      throw new BadAnswerException(place + " must be a JSON " + type);
    }
    JsonNode choices = schema.path("enum");
    if (choices.isArray() && choices.valueStream().noneMatch(choice -> same(choice, value))) {
      throw new BadAnswerException(place + " must be one of " + choices);
    }
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      check(property.getValue(), value.path(property.getKey()), '"' + property.getKey() + '"');
    }
    if (value.isArray()) {
      value.forEach(item -> check(schema.path("items"), item, "each item of " + place));
    }
  }

  private static boolean same(JsonNode choice, JsonNode value) {
    return choice.isNumber()
        ? choice.decimalValue().compareTo(value.decimalValue()) == 0
        : choice.equals(value);
  }

  @Override
  public String toString() {
    return json.toString();
  }
}
