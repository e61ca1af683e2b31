package dev.spate.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.kafka.Topics;
import org.junit.jupiter.api.Test;

class BrokerTest {
  @Test
  void servesTopics() {
    try (Broker broker = Broker.start();
        Topics topics = Topics.open(broker.connection())) {
      assertThat(topics.create("a", 3)).isTrue();
      assertThat(topics.create("a", 3)).isFalse();
      assertThat(topics.describe("a").partitions()).hasSize(3);
      assertThat(broker.connection().producerProperties(topics.list()))
          .containsEntry("batch.size", "262144");
      topics.delete("a");
      assertThat(topics.list()).isEmpty();
    }
  }
}
