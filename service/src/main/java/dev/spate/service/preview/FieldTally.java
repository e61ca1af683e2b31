package dev.spate.service.preview;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.spate.generator.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Summarises the values at each place in a topic's records. */
public final class FieldTally {
  public static final int MAX_FIELDS = 300;

  private static final Pattern LIKE_JSON =
      Pattern.compile("(?s)[\\[{].*|-?\\d+(\\.\\d+)?|true|false");
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final List<Preview.Field> summaries = new ArrayList<>();

  private FieldTally() {}

  /** The fields of the keys, and then those of the values that are not tombstones. */
  public static List<Preview.Field> summarise(List<Event> events) {
    FieldTally tally = new FieldTally();
    List<JsonNode> keys = parseAll(events, Event::key);
    if (!keys.isEmpty()) {
      tally.add("(key)", "(key).", keys, events.size());
    }
    List<JsonNode> values = parseAll(events, Event::value);
    tally.add("(value)", "", values, values.size());
    return tally.summaries;
  }

  /** Among plain texts, such as the keys 007 and 123, one that looks like a number is text too. */
  private static List<JsonNode> parseAll(
      List<Event> events, Function<Event, @Nullable String> part) {
    List<JsonNode> all =
        events.stream().map(part).filter(Objects::nonNull).map(FieldTally::parse).toList();
    return all.stream().noneMatch(JsonNode::isTextual)
        ? all
        : all.stream().map(it -> it.isValueNode() ? TextNode.valueOf(it.asText()) : it).toList();
  }

  static JsonNode parse(String text) {
    try {
      return LIKE_JSON.matcher(text).matches() ? JSON.readTree(text) : TextNode.valueOf(text);
    } catch (JsonProcessingException plainText) {
      return TextNode.valueOf(text);
    }
  }

  /** Adds a field that has these values in some of its {@code places}, and the fields within. */
  private void add(String name, String prefix, List<JsonNode> values, int places) {
    if (places == 0) {
      return;
    }
    ValueCounts counts = new ValueCounts();
    List<JsonNode> maps = new ArrayList<>();
    List<JsonNode> items = new ArrayList<>();
    for (JsonNode value : values) {
      if (value.isObject()) {
        maps.add(value);
      } else if (value.isArray()) {
        counts.add("list", Integer.toString(value.size()));
        value.forEach(items::add);
      } else if (value.isNumber()) {
        counts.add(value.isIntegralNumber() ? "integer" : "decimal", value.asText());
      } else if (!value.isNull()) {
        counts.add(value.isBoolean() ? "boolean" : "text", value.asText());
      }
    }
    // A map that is always there is shown by its fields, if it has any.
    if (maps.size() < places || maps.stream().allMatch(JsonNode::isEmpty)) {
      summaries.add(counts.summary(name, places, maps.size()));
    }
    addFields(prefix, maps);
    add(name + "[]", name + "[].", items, items.size());
  }

  private void addFields(String prefix, List<JsonNode> maps) {
    Map<String, List<JsonNode>> fields = new LinkedHashMap<>();
    for (JsonNode map : maps) {
      map.forEachEntry(
          (name, value) -> fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(value));
    }
    List<JsonNode> all = fields.values().stream().flatMap(List::stream).toList();
    boolean keysAreData =
        fields.size() > MAX_FIELDS && all.size() / maps.size() < fields.size() / 10;
    if (keysAreData) {
      add(prefix + "*", prefix + "*.", all, all.size());
    } else {
      fields.forEach(
          (name, values) -> add(prefix + name, prefix + name + ".", values, maps.size()));
    }
  }
}
