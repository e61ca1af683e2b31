package dev.spate.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.generator.BadInputException;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import dev.spate.kafka.TopicReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class BrokerTest {
  @TempDir Path directory;

  @Test
  void recordsGroupsAndAFollowingReaderOutliveARestart() {
    List<String> notices = new CopyOnWriteArrayList<>();
    Broker first = Broker.builder().directory(directory).start();
    Connection connection = first.connection();
    Records.produce(connection, "t", "a\nb\n");
    assertThat(readAsGroup(connection, 2)).containsExactly("a", "b");
    assertThatThrownBy(Broker.builder().directory(directory)::start)
        .hasMessageContaining("another broker is using");

    Connection impatient = connection.with("default.api.timeout.ms", "2000");
    try (TopicReader reader = TopicReader.following(impatient, "t", From.LATEST, notices::add)) {
      first.close();
      await().atMost(Duration.ofMinutes(1)).until(() -> !notices.isEmpty());
      assertThat(notices.get(0)).contains(first.address() + " stopped answering");
      try (Broker second = Broker.builder().directory(directory).port(first.port()).start()) {
        Records.produce(second.connection(), "t", "c\n");
        assertThat(Records.values(connection, "t")).containsExactly("a", "b", "c");
        assertThat(readAsGroup(connection, 1)).containsExactly("c");
        assertThat(Records.text(reader.next().value())).isEqualTo("c");
      }
    }
  }

  @Test
  void listensOnLoopbackOnlyAndKeepsOldRecords() throws Exception {
    ConfigResource node = new ConfigResource(ConfigResource.Type.BROKER, "1");
    try (Admin admin = Records.shared().admin()) {
      var config = admin.describeConfigs(List.of(node)).all().get().get(node);
      assertThat(config.get("listeners").value())
          .matches("CONTROLLER://127.0.0.1:\\d+,PLAINTEXT://127.0.0.1:\\d+");
      assertThat(config.get("log.retention.ms").value()).isEqualTo("-1");
    }
  }

  @Test
  void aClientNamesAnAdvertisedAddressThatIsDead() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      String dead = "127.0.0.1:" + deaf.getLocalPort();
      try (Broker broker =
          Broker.builder().set("advertised.listeners", "PLAINTEXT://" + dead).start()) {
        assertThatThrownBy(broker.connection().with("default.api.timeout.ms", "500")::check)
            .hasMessageEndingWith(
                "it sends clients on to %s; check its advertised.listeners", dead);
      }
    }
  }

  @Test
  void refusesAPortInUseBeforeItTouchesTheDirectory() {
    String address = Records.shared().address();
    int port = Integer.parseInt(address.substring(address.indexOf(':') + 1));
    assertThatThrownBy(Broker.builder().port(port).directory(directory.resolve("new"))::start)
        .hasMessageStartingWith("port " + port + " on 127.0.0.1 is in use");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void refusesADirectoryThatIsNotItsOwn() throws IOException {
    Path notes = Files.writeString(directory.resolve("notes.txt"), "mine");
    assertThatThrownBy(Broker.builder().directory(directory)::start)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not a spate broker's");
    assertThatThrownBy(Broker.builder().directory(notes)::start).hasMessageContaining("is a file");
    assertThat(directory.toFile().list()).containsExactly("notes.txt");

    Files.writeString(directory.resolve("spate-broker.properties"), "version=2\n");
    assertThatThrownBy(Broker.builder().directory(directory)::start)
        .hasMessageContaining("later release");
  }

  @Test
  void aFailedStartGivesBackTheDirectoryAndTheLocale() {
    Locale before = Locale.getDefault();
    Broker.Builder builder = Broker.builder().directory(directory).set("num.partitions", "many");
    assertThatThrownBy(builder::start).hasMessageContaining("num.partitions");
    assertThatThrownBy(builder::start).hasMessageContaining("num.partitions");
    assertThat(Locale.getDefault()).isEqualTo(before);
  }

  private static List<String> readAsGroup(Connection connection, int count) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            connection.address(),
            "group.id",
            "g",
            "auto.offset.reset",
            "earliest");
    List<String> values = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of("t"));
      while (values.size() < count) {
        consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
      }
      consumer.commitSync();
    }
    return values;
  }
}
