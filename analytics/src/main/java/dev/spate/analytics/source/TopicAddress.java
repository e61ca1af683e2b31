package dev.spate.analytics.source;

import dev.spate.kafka.Connection;
import java.io.Serializable;

/**
 * A topic and the way to it. It travels inside tasks and never through Spark's options, which show
 * in its UI and its logs.
 *
 * @param id differs from that of an earlier topic of the same name
 */
record TopicAddress(Connection connection, String name, String id) implements Serializable {
  String place(int partition, long offset) {
    return "topic '" + name + "', partition " + partition + ", offset " + offset;
  }
}
