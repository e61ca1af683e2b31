package dev.spate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.bench.results.FigureTable;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import dev.spate.generator.random.Draws;
import dev.spate.kafka.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The count and a digest of some records, in any order. */
final class Tally {
  private final CRC32C checksum = new CRC32C();
  private long count;
  private long digest;

  static Tally ofRecords(Template template, long count) {
    Tally tally = new Tally();
    MemorySink.forEach(template, count, tally::add);
    return tally;
  }

  static Tally ofValues(Template template, long count) {
    Tally tally = new Tally();
    MemorySink.forEach(template, count, (key, value) -> tally.add(null, value));
    return tally;
  }

  /** Each line as a value with no key. */
  static Tally ofLines(Path file) throws IOException {
    Tally tally = new Tally();
    try (Stream<String> lines = Files.lines(file)) {
      lines.forEach(line -> tally.add(null, line.getBytes(UTF_8)));
    }
    return tally;
  }

  /** Reads with Kafka's own consumer, so that no reader of ours vouches for a writer of ours. */
  static Tally ofTopic(Connection broker, String topic) {
    Tally tally = new Tally();
    try (var consumer = broker.consumer()) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (ends.entrySet().stream().anyMatch(e -> consumer.position(e.getKey()) < e.getValue())) {
        consumer
            .poll(Duration.ofSeconds(1))
            .forEach(record -> tally.add(record.key(), record.value()));
      }
    }
    return tally;
  }

  void add(byte @Nullable [] key, byte @Nullable [] value) {
    count++;
    digest += Draws.mix(checksum(key) << 32 | checksum(value));
  }

  private long checksum(byte @Nullable [] bytes) {
    if (bytes == null) {
      return 1;
    }
    checksum.reset();
    checksum.update(bytes);
    return checksum.getValue();
  }

  void requireCount(long expected, String what) {
    if (count != expected) {
      throw new SpateException(
          what
              + " gave "
              + FigureTable.count(count)
              + " records, not "
              + FigureTable.count(expected));
    }
  }

  void requireSame(Tally expected, String what) {
    requireCount(expected.count, what);
    if (digest != expected.digest) {
      throw new SpateException(what + " gave other records than the template's");
    }
  }
}
