package dev.spate.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.Column;
import dev.spate.generator.ColumnType;
import dev.spate.generator.EventBatch;
import dev.spate.generator.FieldAppender;
import dev.spate.generator.TopicKey;
import dev.spate.generator.internal.text.JsonText;
import dev.spate.jdbc.write.TargetColumn.Family;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns a record's value and key into the cells of the row that is being built. */
final class RecordReader implements FieldAppender {
  private final TableMapping mapping;
  private final RowBuffer rows;
  private final Family[] families;

  RecordReader(TableMapping mapping, RowBuffer rows) {
    this.mapping = mapping;
    this.rows = rows;
    families = mapping.columns.stream().map(TargetColumn::family).toArray(Family[]::new);
  }

  /** Returns whether the record is a tombstone. */
  boolean read(EventBatch batch, int record) {
    boolean hasValue = readValue(batch, record);
    TopicKey key = mapping.topic.key();
    boolean hasKey =
        key != null && !mapping.cellsOfKey.isEmpty() && readKey(key, batch.readable(), record);
    if (!hasValue && !hasKey) {
      throw mapping.refusal("a tombstone has no key, so it deletes no row");
    }
    return !hasValue;
  }

  private boolean readValue(EventBatch batch, int record) {
    if (mapping.topic.columns().isEmpty()) {
      EventBatch readable = batch.readable();
      return readWhole(TableLayout.VALUE, readable.value(record), readable.isJson(record), this);
    }
    boolean hasFields = batch.appendFields(record, this);
    if (!hasFields && batch.value(record) != null) {
      throw mapping.refusal("it cannot hold a malformed record; take that fault out");
    }
    return hasFields;
  }

  private boolean readKey(TopicKey key, EventBatch batch, int record) {
    if (key.form() == TopicKey.Form.MAP) {
      byte[] json = batch.key(record);
      if (json != null && !readMapKey(json)) {
        throw mapping.refusal(
            "its keys are maps, but a record has the key " + new String(json, UTF_8));
      }
      return json != null;
    }
    Column column = key.columns().get(0);
    boolean isJson = key.form() == TopicKey.Form.JSON || column.type() == ColumnType.Simple.INTEGER;
    return readWhole(column.name(), batch.key(record), isJson, this::appendKeyField);
  }

  private boolean readMapKey(byte[] json) {
    try {
      return JsonText.forEachField(json, this::appendKeyField);
    } catch (UncheckedIOException notJson) {
      return false;
    }
  }

  /** Gives a value or a key that is not a map as one field, if there is one. */
  private static boolean readWhole(
      String name, byte @Nullable [] bytes, boolean isJson, FieldAppender out) {
    if (bytes != null) {
      byte[] json = isJson ? bytes : JsonText.quoted(new String(bytes, UTF_8));
      out.append(name, json, 0, json.length);
    }
    return bytes != null;
  }

  /** Takes a field of the value. */
  @Override
  public void append(String name, byte[] json, int from, int length) {
    Integer cell = mapping.cellsOfValue.get(name);
    if (cell == null) {
      throw mapping.refusal("a record has the field '" + name + "', which fills no column");
    }
    set(cell, json, from, length);
  }

  /** A key that differed from its row would make a tombstone delete another row. */
  private void appendKeyField(String name, byte[] json, int from, int length) {
    Integer cell = mapping.cellsOfKey.get(name);
    if (cell != null && !rows.has(cell)) {
      set(cell, json, from, length);
    } else if (cell != null) {
      String key = literal(mapping.columns.get(cell), json, from, from + length);
      String value = rows.text(rows.size(), cell);
      if (!Objects.equals(key, value)) {
        throw mapping.refusal(
            "a record's key has %s for '%s', but its value has %s".formatted(key, name, value));
      }
    }
  }

  private void set(int cell, byte[] json, int from, int length) {
    Family family = families[cell];
    if (json[from] == 'n') {
      rows.setNull(cell);
    } else if (family == Family.ARRAY || family == Family.BYTES || hasEscape(json, from, length)) {
      rows.set(cell, String.valueOf(literal(mapping.columns.get(cell), json, from, from + length)));
    } else {
      int quotes = json[from] == '"' && family != Family.JSON ? 1 : 0;
      rows.setPlain(cell, json, from + quotes, length - 2 * quotes);
    }
  }

  private static boolean hasEscape(byte[] json, int from, int length) {
    for (int at = from + 1; at < from + length - 1; at++) {
      if (json[at] == '\\') {
        return true;
      }
    }
    return false;
  }

  /** A JSON value as the literal of a column's type. Bytes are {@code \x} and then hex. */
  private @Nullable String literal(TargetColumn column, byte[] json, int from, int to) {
    if (json[from] == 'n') {
      return null;
    } else if (column.family() == Family.JSON) {
      return new String(json, from, to - from, UTF_8);
    } else if (column.family() == Family.ARRAY && json[from] == '[') {
      return array(column.type(), Arrays.copyOfRange(json, from, to));
    }
    String text = String.valueOf(JsonText.text(json, from, to));
    return column.family() == Family.BYTES ? hex(text) : text;
  }

  private String array(String type, byte[] list) {
    boolean holdsJson = type.startsWith("json");
    StringJoiner items = new StringJoiner(",", "{", "}");
    JsonText.forEachItem(
        list,
        (name, json, from, length) -> {
          String item = JsonText.text(json, from, from + length);
          if (item == null) {
            items.add("NULL");
          } else if (json[from] == '[' && !holdsJson) {
            items.add(array(type, item.getBytes(UTF_8)));
          } else {
            item = holdsJson ? new String(json, from, length, UTF_8) : item;
            item = type.startsWith("bytea") ? hex(item) : item;
            items.add('"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
          }
        });
    return items.toString();
  }

  private String hex(String text) {
    try {
      return text.startsWith("\\x")
          ? text
          : "\\x" + HexFormat.of().formatHex(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw mapping.refusal(
          "a column of bytes takes base64, as bytes(n) gives, or \\x and then hex");
    }
  }
}
