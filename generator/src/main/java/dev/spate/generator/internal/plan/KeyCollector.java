package dev.spate.generator.internal.plan;

import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.TopicKey;
import dev.spate.generator.TopicKey.Form;
import dev.spate.generator.internal.format.TypeOutline;
import dev.spate.generator.internal.value.Kind;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.yaml.YamlMap;
import dev.spate.generator.internal.yaml.YamlNode;
import dev.spate.generator.internal.yaml.YamlScalar;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what each topic's keys are made of. The first key that names its columns decides. */
final class KeyCollector {
  /** A key as it was written: its type, and the field of the value that holds the same. */
  private record Written(Type type, boolean isJson, Optional<String> field) {}

  private final Map<String, Written> byTopic = new HashMap<>();

  /**
   * @param fields the names of the value's fields
   * @param value the value as it was written, if it was
   */
  void add(
      String topic,
      YamlNode key,
      Type type,
      boolean isJson,
      Collection<String> fields,
      Optional<YamlNode> value) {
    Written written = new Written(type, isJson, sameField(key, fields, value));
    byTopic.merge(topic, written, (first, later) -> isNamed(first) ? first : later);
  }

  private static boolean isNamed(Written key) {
    return key.field.isPresent() || key.type.kind() == Kind.MAP;
  }

  /** The field that the key names, or one with the same expression if that draws nothing. */
  private static Optional<String> sameField(
      YamlNode key, Collection<String> fields, Optional<YamlNode> value) {
    String text = key instanceof YamlScalar scalar ? scalar.text() : "";
    for (String field : fields) {
      if (text.equals("${" + field + "}")) {
        return Optional.of(field);
      }
    }
    boolean draws = text.contains("(") || text.contains("faker");
    if (!draws && value.orElse(null) instanceof YamlMap map) {
      for (YamlMap.Entry field : map.entries()) {
        if (field.value() instanceof YamlScalar scalar && scalar.text().equals(text)) {
          return Optional.of(field.name()).filter(fields::contains);
        }
      }
    }
    return Optional.empty();
  }

  /** Null for a topic without keys. */
  @Nullable TopicKey of(String topic, boolean hasSchema, boolean isTable, boolean hasTombstones) {
    Written key = byTopic.get(topic);
    if (key == null || key.type.kind() == Kind.NULL) {
      return null;
    }
    ColumnType type = TypeOutline.withoutRows(key.type).columnType();
    boolean isMap = type instanceof ColumnType.Struct;
    List<Column> columns =
        type instanceof ColumnType.Struct map
            ? map.fields()
            : List.of(new Column(key.field.orElse(TopicKey.UNNAMED), type, false));
    Form form = isMap ? Form.MAP : key.isJson && !hasSchema ? Form.JSON : Form.TEXT;
    boolean isId = columns.size() == 1 && namesTheRow(columns.get(0).name(), topic);
    boolean isPrimary = !columns.isEmpty() && (hasTombstones || isTable || isId);
    return new TopicKey(columns, form, isPrimary, hasTombstones);
  }

  /**
   * As {@code id} does anywhere, and {@code order_id} or {@code orderId} in {@code shop.orders}.
   */
  private static boolean namesTheRow(String column, String topic) {
    String name = letters(column);
    String table = letters(topic.replaceFirst(".*\\.", ""));
    return name.equals("id")
        || Stream.of(
                table,
                table.replaceFirst("s$", ""),
                table.replaceFirst("ies$", "y").replaceFirst("es$", ""))
            .anyMatch(singular -> name.equals(singular + "id"));
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
  }
}
