package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.BadInputException;
import dev.spate.generator.Header;
import dev.spate.generator.learn.Draft;
import dev.spate.generator.learn.Learn;
import dev.spate.generator.learn.Sample;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import dev.spate.kafka.TopicReader;
import dev.spate.kafka.Topics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A topic's records as samples. It is apart so that learning from a file loads no Kafka class. */
final class TopicSamples implements Iterator<Sample> {
  private final TopicReader reader;
  private long values;
  private long binaryValues;
  private long binaryKeys;

  private TopicSamples(TopicReader reader) {
    this.reader = reader;
  }

  static Draft learn(
      Connection connection, String topic, String stream, String from, Consumer<String> notices) {
    From start = From.parse(from, Instant.now());
    int partitions;
    try (Topics topics = Topics.open(connection)) {
      partitions = topics.describe(topic).partitions().size();
    }
    try (TopicReader reader = TopicReader.toEnd(connection, topic, start, notices)) {
      TopicSamples samples = new TopicSamples(reader);
      Draft draft = Learn.fromTopic(stream, samples, OptionalInt.of(partitions));
      if (samples.binaryValues * 2 > samples.values) {
        throw new BadInputException(
            "the values of topic '"
                + topic
                + "' are binary, not JSON or text; learn from their schema");
      }
      if (samples.binaryKeys > 0) {
        notices.accept(samples.binaryKeys + " keys are binary, and are taken as no key");
      }
      return draft;
    }
  }

  @Override
  public boolean hasNext() {
    return reader.hasNext();
  }

  @Override
  public Sample next() {
    ConsumerRecord<byte[], byte[]> record = reader.next();
    List<Header> headers = new ArrayList<>();
    record.headers().forEach(header -> headers.add(new Header(header.key(), text(header.value()))));
    String key = text(record.key());
    String value = text(record.value());
    binaryKeys += key == null && record.key() != null ? 1 : 0;
    if (record.value() != null) {
      values++;
      binaryValues += value == null ? 1 : 0;
      value = value == null ? "" : value;
    }
    Instant sent = record.timestamp() < 0 ? null : Instant.ofEpochMilli(record.timestamp());
    return Sample.ofText(key, headers, value, sent);
  }

  /** Null for bytes with control characters, as Avro, Protobuf and binary numbers have. */
  private static @Nullable String text(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    for (byte b : bytes) {
      if (b >= 0 && b < '\t') {
        return null;
      }
    }
    return new String(bytes, UTF_8);
  }
}
