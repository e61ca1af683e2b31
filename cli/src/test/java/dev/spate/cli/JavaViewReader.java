package dev.spate.cli;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.AppInfoParser;

/** Reads a view to its end with whichever Kafka client comes first on the class path. */
final class JavaViewReader {
  private JavaViewReader() {}

  /** Takes VERSION ADDRESS GROUP TOPIC ISOLATION, and prints each record as OFFSET KEY VALUE. */
  public static void main(String[] args) {
    if (!AppInfoParser.getVersion().startsWith(args[0])) {
      throw new IllegalStateException("the client is of version " + AppInfoParser.getVersion());
    }
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", args[1],
            "group.id", args[2],
            "isolation.level", args[4],
            "auto.offset.reset", "earliest",
            "max.partition.fetch.bytes", "32768");
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      TopicPartition partition = new TopicPartition(args[3], 0);
      long end = Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
      consumer.subscribe(List.of(args[3]));
      while (consumer.assignment().isEmpty() || consumer.position(partition) < end) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          String value = Objects.requireNonNullElse(record.value(), "NULL");
          System.out.println(record.offset() + " " + record.key() + " " + value);
        }
      }
    }
  }
}
