package dev.spate.service;

import static java.util.Objects.requireNonNullElse;

import dev.spate.kafka.Connection;
import dev.spate.kafka.TopicInfo;
import dev.spate.kafka.TopicReader;
import dev.spate.kafka.Topics;
import dev.spate.kafka.registry.Unframer;
import dev.spate.service.preview.RecordText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A look at what a cluster holds. */
public final class TopicsService {
  private static final int MAX_COUNTED = 100;

  /**
   * One topic.
   *
   * @param records its offsets, which after compaction or transactions are more than its records;
   *     null for all but the first hundred topics
   */
  public record TopicSize(String name, @Nullable Long records) {}

  private TopicsService() {}

  /** The topics whose names hold {@code word}, in order. */
  public static List<TopicSize> list(Connection kafka, String word) {
    try (Topics topics = Topics.open(kafka)) {
      List<TopicSize> sizes = new ArrayList<>();
      for (String name : topics.list()) {
        if (StringUtils.containsIgnoreCase(name, word)) {
          sizes.add(
              new TopicSize(
                  name, sizes.size() < MAX_COUNTED ? records(topics.describe(name)) : null));
        }
      }
      return sizes;
    }
  }

  private static Long records(TopicInfo topic) {
    return topic.partitions().stream().mapToLong(each -> each.end() - each.start()).sum();
  }

  /** The newest first, with Avro and Protobuf as JSON. One that does not fit is left as it is. */
  public static List<RecordText> newest(Connection kafka, String topic, int count) {
    Unframer unframer = new Unframer(kafka);
    PriorityQueue<ConsumerRecord<byte[], byte[]>> newest =
        new PriorityQueue<>(
            Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(ConsumerRecord::timestamp)
                .thenComparingLong(ConsumerRecord::offset));
    try (TopicReader reader = TopicReader.last(kafka, topic, count)) {
      while (reader.hasNext()) {
        newest.add(reader.next());
        if (newest.size() > count) {
          newest.remove();
        }
      }
    }
    List<RecordText> records = new ArrayList<>();
    for (var record = newest.poll(); record != null; record = newest.poll()) {
      records.add(
          0, RecordText.of(requireNonNullElse(unframer.readable(record, misfit -> {}), record)));
    }
    return records;
  }
}
