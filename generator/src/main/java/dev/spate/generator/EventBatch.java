package dev.spate.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.spate.generator.internal.text.JsonText;
import dev.spate.generator.internal.text.Times;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Encoded records, by position. A batch is refilled once {@link Sink#write} has returned. Where the
 * {@link Topic} has a schema, a key or value is a bare Avro or Protobuf body.
 */
public interface EventBatch {
  /** What {@link #timestampMillis} gives when the template sets none. */
  long NO_TIMESTAMP = -1;

  /** The record's topic. The same topic is always the same object. */
  Topic topic(int record);

  /** The event's time since the epoch. */
  long timeMicros(int record);

  /** The Kafka timestamp that the template set, or {@link #NO_TIMESTAMP}. */
  long timestampMillis(int record);

  /** A copy of the key, or null if there is none. */
  byte @Nullable [] key(int record);

  /** A copy of the value, or null for a tombstone. */
  byte @Nullable [] value(int record);

  /**
   * Gives {@code out} the whole key in one call, or returns false if there is none. A template's
   * batches copy nothing for this, and the bytes stay as they are until the batch is refilled.
   */
  default boolean appendKey(int record, ByteAppender out) {
    return append(key(record), out);
  }

  /** The same for the value. */
  default boolean appendValue(int record, ByteAppender out) {
    return append(value(record), out);
  }

  private static boolean append(byte @Nullable [] bytes, ByteAppender out) {
    if (bytes != null) {
      out.append(bytes, 0, bytes.length);
    }
    return bytes != null;
  }

  /** Whether the value is well-formed JSON, and not plain text or a malformed record. */
  boolean isJson(int record);

  List<Header> headers(int record);

  /** Gives {@code out} each header in turn, as {@link #appendKey} gives the key. */
  default void appendHeaders(int record, HeaderAppender out) {
    for (Header header : headers(record)) {
      byte[] value = header.value() == null ? null : header.value().getBytes(UTF_8);
      out.append(header.name(), value, 0, value == null ? 0 : value.length);
    }
  }

  /**
   * Gives {@code out} each top-level field that the value has, as {@link #appendKey} gives the key.
   * See {@link Topic#columns} for the types, and {@link Sink#readsFields}.
   *
   * @return false, having given nothing, for a tombstone or a value that is malformed or not a map
   */
  default boolean appendFields(int record, FieldAppender out) {
    EventBatch text = readable();
    byte[] value = text.value(record);
    return value != null && text.isJson(record) && JsonText.forEachField(value, out);
  }

  /** The same as text, without the fields that are null. A map or a list is given as JSON. */
  default boolean forEachField(int record, BiConsumer<String, String> action) {
    return appendFields(
        record,
        (name, json, from, length) -> {
          String text = JsonText.text(json, from, from + length);
          if (text != null) {
            action.accept(name, text);
          }
        });
  }

  /** Appends the values of a range, one to a line. A tombstone is the line {@code null}. */
  default void appendLines(int from, int to, ByteAppender out) {
    for (int record = from; record < to; record++) {
      byte[] value = requireNonNullElse(value(record), "null".getBytes(UTF_8));
      out.append(value, 0, value.length);
      out.append(new byte[] {'\n'}, 0, 1);
    }
  }

  /** The same records, with Avro and Protobuf read back as JSON. */
  default EventBatch readable() {
    return new ReadableBatch(this);
  }

  /** The record as an object that outlives the batch. */
  default Event event(int record) {
    long timestamp = timestampMillis(record);
    EventBatch text = readable();
    byte[] key = text.key(record);
    byte[] value = text.value(record);
    return new Event(
        topic(record).name(),
        Times.instant(timeMicros(record)),
        timestamp == NO_TIMESTAMP ? null : Instant.ofEpochMilli(timestamp),
        key == null ? null : new String(key, UTF_8),
        headers(record),
        value == null ? null : new String(value, UTF_8));
  }
}
