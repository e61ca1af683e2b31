package dev.spate.llm.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.Functions;
import dev.spate.llm.Instructions;
import dev.spate.llm.LenientJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The template language for a model, with its keys from the JSON Schema and all its functions. */
public final class TemplateReference {
  /** These name a file, or are of use only with one. */
  private static final Set<String> FILE_KEYS = Set.of("file", "schema", "keySchema");

  private final JsonNode schema;
  private final Set<String> leftOut;
  private final Set<String> explained = new HashSet<>();
  private final StringBuilder keys = new StringBuilder();
  private final Map<String, String> descriptions = new TreeMap<>();

  private TemplateReference(Set<String> leftOut) {
    this.leftOut = leftOut;
    try (InputStream in = TemplateReference.class.getResourceAsStream("template.schema.json")) {
      schema = LenientJson.firstIn(new String(requireNonNull(in).readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    describe("A template", schema);
    schema.path("definitions").forEachEntry(this::describe);
  }

  /** With the instruction to write a template that names no file. */
  static String text() {
    return new TemplateReference(FILE_KEYS).instructions();
  }

  /** The whole language, with no instruction. */
  public static String language() {
    String text = new TemplateReference(Set.of()).instructions();
    return text.substring(text.indexOf("# The language"));
  }

  /** Every key of a template, with what it means where it first comes. */
  public static Map<String, String> keys() {
    return new TemplateReference(Set.of()).descriptions;
  }

  private String instructions() {
    String functions =
        Functions.builtIn("")
            .map(it -> it.signature() + ": " + it.summary())
            .collect(joining("\n"));
    return Instructions.of(
        "template", Map.of("keys", keys.toString().strip(), "functions", functions));
  }

  /** Lists a map's keys, and explains each where it first comes. */
  private void describe(String name, JsonNode map) {
    JsonNode properties = (map.has("then") ? map.path("then") : map).path("properties");
    if (properties.isEmpty()) {
      return;
    }
    StringBuilder notes = new StringBuilder();
    keys.append(name).append(':');
    for (Map.Entry<String, JsonNode> key : properties.properties()) {
      JsonNode own = key.getValue();
      JsonNode property = own.has("$ref") ? schema.at(own.path("$ref").asText().substring(1)) : own;
      String description = property.path("description").asText();
      if (!leftOut.contains(key.getKey())) {
        descriptions.putIfAbsent(key.getKey(), description);
        keys.append(' ').append(key.getKey());
        if (!description.isEmpty() && explained.add(description)) {
          notes.append("  ").append(key.getKey()).append(": ").append(description).append('\n');
        }
      }
    }
    keys.append('\n').append(notes);
    properties.forEachEntry(this::describe);
  }
}
