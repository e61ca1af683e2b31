package dev.spate.generator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record, as it goes to Kafka in UTF-8. Avro and Protobuf are shown as JSON.
 *
 * @param time the event's time: when it was due, or earlier if a fault made it late
 * @param timestamp the Kafka timestamp that the template set, or null for the time of sending
 * @param value JSON or plain text, or null for a tombstone
 */
public record Event(
    String topic,
    Instant time,
    @Nullable Instant timestamp,
    @Nullable String key,
    List<Header> headers,
    @Nullable String value) {
  public Event {
    headers = List.copyOf(headers);
  }
}
