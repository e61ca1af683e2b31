package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.Broker;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other people's clients before the real command. In the scripts, $B is the gateway. */
@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
class GatewayCommandIT {
  @TempDir static Path folder;
  private static Broker broker;
  private static Spate gateway;
  private static String address;

  @BeforeAll
  static void start() throws Exception {
    broker = Broker.start();
    try (Topics topics = Topics.open(broker.connection())) {
      Stream.of("slow", "codecs", "txn", "again").forEach(topic -> topics.create(topic, 1));
      topics.create("netflix_view", 4);
    }
    Spate.run(
            "generate",
            Spate.ROOT + "/examples/views.yaml",
            "--count",
            "5000",
            "-b",
            broker.address())
        .succeeded();
    Properties settings = broker.connection().producerProperties();
    settings.put("transactional.id", "txn");
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>("txn", "{\"r\":5}")).get();
      producer.abortTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>("txn", "{\"r\":1}"));
      producer.send(new ProducerRecord<>("txn", "{\"r\":4}"));
      producer.commitTransaction();
    }
    Files.writeString(
        folder.resolve("views.yaml"),
        """
        topics:
          good_ratings: SELECT _key, content, rating FROM netflix_view WHERE rating >= 4
          slow_good: SELECT * FROM slow WHERE r >= 4
          codecs_good: SELECT * FROM codecs WHERE r >= 4
          again_good: SELECT * FROM again WHERE r >= 4
          txn_good: SELECT * FROM txn WHERE r >= 4
          txn_low: SELECT r AS low FROM txn WHERE r < 4
        hide: [netflix_view]
        skipBadRecords: [again_good]
        """);
    startGateway("0");
  }

  private static void startGateway(String port) {
    String file = folder.resolve("views.yaml").toString();
    String patient = "default.api.timeout.ms=60000";
    gateway =
        Spate.start(
            "gateway",
            file,
            "--port",
            port,
            "--allow-admin",
            "-b",
            broker.address(),
            "-X",
            patient);
    address = gateway.awaitText("ready ").out().strip().substring("ready ".length());
  }

  @AfterAll
  static void stop() {
    gateway.close();
    broker.close();
  }

  private static List<String> run(String script) {
    return Shell.run(address, script).succeeded().lines();
  }

  private static void sendDirectly(String topic, String values) {
    Shell.run(broker.address(), values + " | kcat -P -b $B -t " + topic).succeeded();
  }

  @Test
  void kcatFollowsThroughThirtyRepliesWithNoRecord() {
    String follow = "exec kcat -C -b $B -t slow_good -c 1 -q -f '%o %s\\n'";
    try (Spate kcat = Spate.start(Shell.command(address, follow))) {
      run(
          """
          for _ in $(seq 30); do echo '{"r":1}' | kcat -P -b $B -t slow; sleep 1; done
          echo '{"r":5}' | kcat -P -b $B -t slow
          """);
      Spate.Result result = kcat.finish().succeeded();
      assertThat(result.lines()).containsExactly("30 {\"r\":5}");
      assertThat(result.err()).isEmpty();
    }
  }

  @Test
  void kcatAndPythonReadEveryCodecAndTombstones() {
    List<String> read =
        run(
            """
            for codec in none gzip snappy lz4 zstd; do
              { echo '{"r":5}'; printf '{"r":1}\\n%.0s' $(seq 99); } | kcat -P -b $B -t codecs -z $codec
            done
            printf 'gone:\\nk:{"r":1}\\n' | kcat -P -b $B -t codecs -K : -Z
            kcat -C -b $B -t codecs_good -e -q -Z -f '%o %s\\n'
            kcat -C -b $B -t codecs_good -o 350 -e -q -f 'from %o\\n'
            scripts/python scripts/read_views.py $B codecs codecs_good | grep -c codecs_good
            """);
    assertThat(read)
        .containsExactly(
            "0 {\"r\":5}",
            "100 {\"r\":5}",
            "200 {\"r\":5}",
            "300 {\"r\":5}",
            "400 {\"r\":5}",
            "500 NULL",
            "from 400",
            "from 500",
            "6");
  }

  @Test
  void librdkafkaReadsWhatWasCommittedAndItsGroupsResume() {
    assertThat(run("kcat -C -b $B -t txn_good -e -q -f '%o %s\\n'")).containsExactly("3 {\"r\":4}");
    String python = "scripts/python scripts/read_views.py $B group txn_good txn_low";
    assertThat(run(python))
        .containsExactlyInAnyOrder(
            "txn_good 3 {\"r\":4}", "txn_low 2 {\"low\":1}", "TOPIC_AUTHORIZATION_FAILED");
    assertThat(run(python)).containsExactly("TOPIC_AUTHORIZATION_FAILED");
  }

  @Test
  void aViewHasTheRowsOfItsQueryAndItsSourceIsOutOfSight() {
    String query = "SELECT content, rating FROM netflix_view WHERE rating >= 4";
    List<String> expected =
        Spate.run("sql", query, "--format", "jsonl", "-b", broker.address()).succeeded().lines();

    assertThat(expected).hasSizeBetween(500, 4999);
    assertThat(run("kcat -C -b $B -t good_ratings -e -q").stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
    assertThat(run("spate sql 'SELECT * FROM good_ratings' --format jsonl -b $B"))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(String.join("\n", run("kcat -L -b $B")))
        .contains("\"good_ratings\" with 4 partitions", address)
        .doesNotContain("netflix_view", broker.address());
    assertThat(Shell.run(address, "kcat -C -b $B -t netflix_view -e").err())
        .contains("Unknown topic");
  }

  @Test
  void kcatReadsOnThroughARestartAndTheGatewaySaysWhatItLeftOut() {
    String follow = "exec kcat -C -b $B -t again_good -c 2 -E -u -q -f 'at %o\\n'";
    try (Spate kcat = Spate.start(Shell.command(address, follow))) {
      sendDirectly("again", "printf '{\"r\":1}\\n{\"r\":\\n{\"r\":5}\\n'");
      kcat.awaitText("at 2");
      assertThat(gateway.terminate().succeeded().err())
          .contains("topic 'again', partition 0, offset 1", "records left out of 'again_good': 1");
      gateway.close();
      sendDirectly("again", "echo '{\"r\":4}'");
      startGateway(address.substring(address.indexOf(':') + 1));
      assertThat(kcat.finish().succeeded().lines()).containsExactly("at 2", "at 3");
    }
  }

  @Test
  void clientsDeleteTopicsSinceThatWasAskedFor() {
    assertThat(
            run(
                "spate topics create brief -b $B >&2; spate topics delete brief -b $B >&2; kcat -L -b $B"))
        .noneMatch(line -> line.contains("brief"));
  }

  @Test
  void aViewThatIsNotRowByRowIsBadInput() throws IOException {
    Path file =
        Files.writeString(folder.resolve("bad.yaml"), "topics:\n  n: SELECT count(*) FROM txn");
    Spate.Result result = Spate.run("gateway", file.toString(), "-b", broker.address());
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).startsWith("error: " + file + ":2:3: view 'n'").contains("sql --to");
  }
}
