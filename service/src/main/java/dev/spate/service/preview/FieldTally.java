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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the values at one place in a topic's records, and at the places within it. */
public final class FieldTally {
  /** A map whose keys are data would otherwise give a line for each key. */
  private static final int MAX_FIELDS = 300;

  private static final Pattern LIKE_JSON =
      Pattern.compile("(?s)[\\[{].*|-?\\d+(\\.\\d+)?|true|false");
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final Map<String, FieldTally> fields = new LinkedHashMap<>();
  private final ValueCounts values = new ValueCounts();
  private @Nullable FieldTally items;
  private int maps;
  private int itemCount;

  private FieldTally() {}

  /** The fields of the keys, and then those of the values that are not tombstones. */
  public static List<Preview.Field> summarise(List<Event> events) {
    FieldTally keys = new FieldTally();
    FieldTally values = new FieldTally();
    int places = 0;
    for (Event event : events) {
      if (event.key() != null) {
        keys.add(parse(event.key()));
      }
      if (event.value() != null) {
        values.add(parse(event.value()));
        places++;
      }
    }
    List<Preview.Field> all = new ArrayList<>();
    if (events.stream().anyMatch(event -> event.key() != null)) {
      keys.summarise("(key)", "(key).", events.size(), all);
    }
    values.summarise("(value)", "", places, all);
    return List.copyOf(all.subList(0, Math.min(MAX_FIELDS, all.size())));
  }

  static JsonNode parse(String text) {
    try {
      return LIKE_JSON.matcher(text).matches() ? JSON.readTree(text) : TextNode.valueOf(text);
    } catch (JsonProcessingException plainText) {
      return TextNode.valueOf(text);
    }
  }

  private void add(JsonNode value) {
    if (value.isObject()) {
      maps++;
      value.forEachEntry(
          (name, field) -> fields.computeIfAbsent(name, unused -> new FieldTally()).add(field));
    } else if (value.isArray()) {
      values.add("list", Integer.toString(value.size()));
      itemCount += value.size();
      items = items == null ? new FieldTally() : items;
      value.forEach(items::add);
    } else if (value.isNumber()) {
      values.add(value.isIntegralNumber() ? "integer" : "decimal", value.asText());
    } else if (!value.isNull()) {
      values.add(value.isBoolean() ? "boolean" : "text", value.asText());
    }
  }

  /** A map has a line of its own only if it is sometimes something else. */
  private void summarise(String name, String prefix, int places, List<Preview.Field> all) {
    if (maps < places) {
      all.add(values.summary(name, places, maps));
    }
    fields.forEach(
        (field, tally) -> tally.summarise(prefix + field, prefix + field + ".", maps, all));
    if (items != null) {
      items.summarise(name + "[]", name + "[].", itemCount, all);
    }
  }
}
