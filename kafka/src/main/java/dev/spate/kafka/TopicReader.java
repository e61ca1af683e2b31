package dev.spate.kafka;

import static java.util.stream.Collectors.toMap;

import dev.spate.generator.SpateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * The committed records of a topic, tombstones included, in order within each partition. It joins
 * no group and creates nothing. It gives every record of its range or throws {@link
 * SpateException}. One thread reads; any may call {@link #stop}.
 */
public final class TopicReader implements Iterator<ConsumerRecord<byte[], byte[]>>, AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final long NO_END = Long.MAX_VALUE;

  private final Connection connection;
  private final String topic;
  private final boolean follow;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final TopicWatch watch;

  /** The partitions still being read, each with the offset at which to stop. */
  private final Map<TopicPartition, Long> ends = new HashMap<>();

  private Iterator<ConsumerRecord<byte[], byte[]>> polled = Collections.emptyIterator();
  private Runnable beforeWaiting = () -> {};
  private volatile boolean stopped;

  private TopicReader(
      Connection connection,
      String topic,
      BiFunction<Topics, TopicInfo, Map<Integer, Long>> from,
      boolean follow,
      Consumer<String> notices) {
    this.connection = connection;
    this.topic = topic;
    this.follow = follow;
    Topics topics = Topics.open(connection);
    try {
      TopicInfo info = topics.describe(topic);
      Map<Integer, Long> starts = from.apply(topics, info);
      Map<TopicPartition, Long> positions = new HashMap<>();
      for (TopicInfo.Partition partition : info.partitions()) {
        TopicPartition id = new TopicPartition(topic, partition.number());
        long start = starts.getOrDefault(partition.number(), partition.start());
        if (follow || start < partition.end()) {
          ends.put(id, follow ? NO_END : partition.end());
          positions.put(id, start);
        }
      }
      // A fetch for a partition with nothing more holds up the others for this long.
      String wait = connection.setting("fetch.max.wait.ms", follow ? "500" : "20");
      consumer = connection.with("fetch.max.wait.ms", wait).consumer();
      consumer.assign(ends.keySet());
      positions.forEach(consumer::seek);
      if (!follow) {
        info.openTransactions().forEach(notices);
      }
      watch = new TopicWatch(topics, info, follow ? notices : notice -> {});
    } catch (RuntimeException e) {
      topics.close();
      throw e;
    }
  }

  /**
   * Reads up to what is now the end of the topic.
   *
   * @param notices is told, before this returns, of each open transaction that hides records
   */
  public static TopicReader toEnd(
      Connection connection, String topic, From from, Consumer<String> notices) {
    return new TopicReader(connection, topic, from::offsets, false, notices);
  }

  /** Reads the records at the last {@code count} offsets of each partition. */
  public static TopicReader last(Connection connection, String topic, int count) {
    return new TopicReader(
        connection,
        topic,
        (topics, info) ->
            info.partitions().stream()
                .collect(
                    toMap(
                        TopicInfo.Partition::number,
                        each -> Math.max(each.start(), each.end() - count))),
        false,
        notice -> {});
  }

  /**
   * Reads until it is stopped, through new partitions and restarts of the broker.
   *
   * @param notices is told, on another thread, of a lost broker or a transaction that stays open
   */
  public static TopicReader following(
      Connection connection, String topic, From from, Consumer<String> notices) {
    return new TopicReader(connection, topic, from::offsets, true, notices);
  }

  /** Has {@code action} run whenever {@link #hasNext} is about to ask the broker for more. */
  public void beforeWaiting(Runnable action) {
    beforeWaiting = action;
  }

  /** Makes {@link #hasNext} false within a moment. */
  public void stop() {
    stopped = true;
  }

  @Override
  public boolean hasNext() {
    if (!stopped && !polled.hasNext()) {
      beforeWaiting.run();
      try {
        awaitRecords();
      } catch (OffsetOutOfRangeException e) {
        watch.confirm();
        throw connection.translate(e);
      } catch (KafkaException e) {
        throw connection.translate(e);
      }
    }
    return !stopped && polled.hasNext();
  }

  @Override
  public ConsumerRecord<byte[], byte[]> next() {
    if (!polled.hasNext() && !hasNext()) {
      throw new NoSuchElementException();
    }
    return polled.next();
  }

  @Override
  public void close() {
    watch.close();
    consumer.close(Duration.ZERO);
  }

  private void awaitRecords() {
    Duration timeout = Duration.ofMillis(connection.number("default.api.timeout.ms", 30_000));
    long progressNanos = System.nanoTime();
    long progress = -1;
    while (!stopped && !polled.hasNext() && !ends.isEmpty()) {
      TopicInfo latest = watch.latest();
      if (follow) {
        addPartitions(latest);
      }
      polled = inRange(consumer.poll(POLL)).iterator();
      if (!follow) {
        // Markers and aborted records move the position and give nothing.
        long positions = retireFinished();
        if (ends.isEmpty()) {
          watch.confirm();
        } else if (positions != progress) {
          progress = positions;
          progressNanos = System.nanoTime();
        } else if (System.nanoTime() - progressNanos > timeout.toNanos()) {
          throw stalled();
        }
      }
    }
  }

  private List<ConsumerRecord<byte[], byte[]>> inRange(ConsumerRecords<byte[], byte[]> records) {
    List<ConsumerRecord<byte[], byte[]>> kept = new ArrayList<>(records.count());
    for (TopicPartition partition : records.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> some = records.records(partition);
      long end = ends.getOrDefault(partition, 0L);
      int count = some.size();
      while (count > 0 && some.get(count - 1).offset() >= end) {
        count--;
      }
      kept.addAll(some.subList(0, count));
    }
    return kept;
  }

  /** Stops reading the partitions that are at their ends, and sums the positions of the rest. */
  private long retireFinished() {
    long positions = 0;
    for (TopicPartition partition : List.copyOf(ends.keySet())) {
      long position = consumer.position(partition);
      if (position >= ends.getOrDefault(partition, NO_END)) {
        consumer.pause(List.of(partition));
        ends.remove(partition);
      } else {
        positions += position;
      }
    }
    return positions;
  }

  private void addPartitions(TopicInfo latest) {
    while (ends.size() < latest.partitions().size()) {
      TopicInfo.Partition added = latest.partitions().get(ends.size());
      TopicPartition id = new TopicPartition(topic, added.number());
      ends.put(id, NO_END);
      consumer.assign(ends.keySet());
      consumer.seek(id, added.start());
    }
  }

  private SpateException stalled() {
    List<String> unread =
        ends.keySet().stream().map(id -> "partition " + id.partition()).sorted().toList();
    return new SpateException(
        "the broker at %s stopped answering, so the result is incomplete; still unread: %s of topic '%s'"
            .formatted(connection.address(), String.join(", ", unread), topic));
  }
}
