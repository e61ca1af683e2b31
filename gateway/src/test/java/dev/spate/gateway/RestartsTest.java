package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.broker.Broker;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** One reading that lasts through all that can happen to a cluster and its gateway. */
class RestartsTest extends Scene {
  private static final String VIEWS = "topics:\n  $V: SELECT * FROM $T WHERE r >= 4\nhide: [$T]";
  private static final int STAGE = 3000;

  private final List<ConsumerRecord<String, String>> records = new ArrayList<>();
  private Broker first;
  private long sent;

  @Override
  Connection cluster() {
    return first.connection();
  }

  @Test
  void nothingIsLostOrRepeated() throws Exception {
    first = closing(Broker.start());
    Admin admin = admin(first.address());
    admin.createTopics(List.of(new NewTopic(source, Map.of(0, List.of(1))))).all().get();
    sendStage();
    int port = twoFreePorts();
    gateway = closing(builder(VIEWS).port(port).start());
    var consumer = consumer("max.partition.fetch.bytes", "1000", "max.poll.records", "100");
    consumer.assign(List.of(new TopicPartition(view, 0)));
    readHalfAStage(consumer);

    // Its id is the lower, so after the gateway's restart the two brokers have swapped ports.
    Path data = folder.resolve("second");
    Broker second = closing(Broker.builder().joining(first, 0).directory(data).start());
    var move = Optional.of(new NewPartitionReassignment(List.of(0)));
    admin.alterPartitionReassignments(Map.of(new TopicPartition(source, 0), move)).all().get();
    Topics topics = closing(Topics.open(cluster()));
    await().atMost(PATIENCE).until(() -> topics.describe(source).partitions().get(0).leader() == 0);
    sendStage();
    readHalfAStage(consumer);
    assertThat(admin(gateway.address()).describeCluster().nodes().get())
        .map(Node::port)
        .containsExactlyInAnyOrder(port, port + 1);

    gateway.close();
    gateway = closing(builder(VIEWS).port(port).start());
    sendStage();
    readHalfAStage(consumer);

    second.close();
    assertThat(consumer().listTopics())
        .as("bootstrap while the first port's broker is down")
        .containsKey(view);
    closing(Broker.builder().joining(first, 0).directory(data).port(second.port()).start());
    sendStage();
    records.addAll(readToEnd(consumer));

    assertThat(offsets(records))
        .isEqualTo(LongStream.range(0, sent).filter(i -> i % 2 == 1).boxed().toList());
    consumer.close();
  }

  private void sendStage() {
    send(IntStream.range(0, STAGE).mapToObj(i -> rated(i % 2 * 5)).toArray(String[]::new));
    sent += STAGE;
  }

  private void readHalfAStage(KafkaConsumer<String, String> consumer) {
    pollUntil(consumer, records, () -> 2L * records.size() >= sent - STAGE / 2);
  }

  /** Below the range that the system gives to outgoing connections. */
  private static int twoFreePorts() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    for (int port = 21_000; ; port += 2) {
      try (ServerSocket one = new ServerSocket(port, 1, loopback);
          ServerSocket next = new ServerSocket(port + 1, 1, loopback)) {
        return Math.min(one.getLocalPort(), next.getLocalPort());
      } catch (IOException e) {
        if (port > 22_000) {
          throw e;
        }
      }
    }
  }
}
