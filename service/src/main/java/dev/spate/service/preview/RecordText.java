package dev.spate.service.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.Event;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A record for showing, in which a long key or value is cut short. */
public record RecordText(
    String time, @Nullable String key, List<String> headers, @Nullable String value)
    implements Serializable {
  private static final int MAX_CHARS = 4000;

  public RecordText {
    key = StringUtils.abbreviate(key, "…", MAX_CHARS);
    value = StringUtils.abbreviate(value, "…", MAX_CHARS);
    headers =
        headers.stream().map(header -> StringUtils.abbreviate(header, "…", MAX_CHARS)).toList();
  }

  public static RecordText of(Event event) {
    List<String> headers =
        event.headers().stream().map(it -> it.name() + ": " + it.value()).toList();
    return new RecordText(event.time().toString(), event.key(), headers, event.value());
  }

  public static RecordText of(ConsumerRecord<byte[], byte[]> record) {
    List<String> headers = new ArrayList<>();
    record.headers().forEach(it -> headers.add(it.key() + ": " + text(it.value())));
    return new RecordText(
        Instant.ofEpochMilli(record.timestamp()).toString(),
        text(record.key()),
        headers,
        text(record.value()));
  }

  private static @Nullable String text(byte @Nullable [] bytes) {
    return bytes == null ? null : new String(bytes, UTF_8);
  }
}
