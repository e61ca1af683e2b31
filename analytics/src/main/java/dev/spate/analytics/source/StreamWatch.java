package dev.spate.analytics.source;

import dev.spate.generator.SpateException;
import dev.spate.kafka.TopicInfo;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Asks after a followed topic, for as long as it takes a broker to come back. */
final class StreamWatch {
  private static final Duration QUIET = Duration.ofSeconds(1);
  private static final Duration QUIET_PAUSE = Duration.ofMillis(100);
  private static final Duration LONG_TRANSACTION = Duration.ofSeconds(5);

  private final KafkaSource source;
  private final TopicAddress topic;
  private long recordsNanos = System.nanoTime();
  private List<Long> heldAt = List.of();
  private long heldNanos;
  private boolean toldOfTransaction;

  StreamWatch(KafkaSource source, TopicAddress topic) {
    this.source = source;
    this.topic = topic;
  }

  TopicInfo describe() {
    TopicInfo info = patiently();
    watchTransactions(info);
    return info;
  }

  private TopicInfo patiently() {
    for (boolean told = false; ; told = true) {
      try {
        return topic.describe(source.topics());
      } catch (SpateException e) {
        if (!TopicAddress.isPassing(e)) {
          throw e;
        }
        if (!told) {
          source.notice("waiting for " + topic.connection() + " to come back");
        }
        LockSupport.parkNanos(QUIET_PAUSE.toNanos());
      }
    }
  }

  /** A busy transactional topic nearly always has one open, so only one that lasts is news. */
  private void watchTransactions(TopicInfo info) {
    List<Long> held =
        info.partitions().stream()
            .filter(partition -> partition.end() < partition.uncommittedEnd())
            .map(TopicInfo.Partition::end)
            .toList();
    if (!held.equals(heldAt)) {
      heldAt = held;
      heldNanos = System.nanoTime();
      toldOfTransaction = false;
    } else if (!toldOfTransaction && System.nanoTime() - heldNanos > LONG_TRANSACTION.toNanos()) {
      info.openTransactions().forEach(source::notice);
      toldOfTransaction = true;
    }
  }

  /** Slows the asking down while nothing arrives. */
  void saw(long newRecords) {
    if (newRecords > 0) {
      recordsNanos = System.nanoTime();
    } else if (System.nanoTime() - recordsNanos > QUIET.toNanos()) {
      LockSupport.parkNanos(QUIET_PAUSE.toNanos());
    }
  }
}
