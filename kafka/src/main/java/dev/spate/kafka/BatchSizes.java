package dev.spate.kafka;

import java.util.Collection;
import java.util.Optional;
import java.util.Properties;

/** Sizes a producer's batches for the topics that it will write to. */
final class BatchSizes {
  /** About four times as fast as Kafka's default for small records. */
  private static final int PREFERRED = 256 << 10;

  private static final int KAFKA_DEFAULT = 16 << 10;

  private BatchSizes() {}

  static Properties fit(Connection connection, Topics topics, Collection<String> names) {
    int memory = connection.number("buffer.memory", 32 << 20);
    int smallest = Integer.MAX_VALUE;
    int largest = 1 << 20;
    long partitions = 0;
    for (String name : names) {
      Optional<Integer> limit = topics.maxMessageBytes(name);
      smallest = Math.min(smallest, limit.orElse(connection.number("batch.size", KAFKA_DEFAULT)));
      largest = Math.max(largest, limit.orElse(0));
      partitions += topics.partitionCount(name);
    }
    // Each partition needs a batch to fill while another is in flight.
    int share = (int) Math.max(KAFKA_DEFAULT, memory / Math.max(1, 2 * partitions));
    // A refused batch is split into pieces of batch.size, for ever if that is over the limit.
    int batch = Math.min(smallest, connection.number("batch.size", Math.min(PREFERRED, share)));
    Properties properties = connection.producerProperties();
    properties.setProperty("batch.size", Integer.toString(batch));
    properties.putIfAbsent("max.request.size", Integer.toString(Math.min(largest, memory)));
    return properties;
  }
}
