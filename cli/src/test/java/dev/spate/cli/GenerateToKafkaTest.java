package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.SecuredBroker;
import dev.spate.broker.SecuredBroker.Login;
import dev.spate.cli.Spate.Result;
import dev.spate.kafka.From;
import dev.spate.kafka.TopicReader;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateToKafkaTest {
  @AutoClose private static final SecuredBroker BROKER = SecuredBroker.start();
  private static final String ADDRESS = BROKER.open().address();

  @TempDir Path directory;

  @Test
  void aSettingsFileAloneSendsToASecuredCluster() {
    String config = BROKER.clientProperties(BROKER.settings(Login.SCRAM_SHA_256)).toString();
    Result sent = Spate.run("generate", "views", "--count", "1234", "--config", config).succeeded();
    assertThat(sent.out()).isEmpty();
    assertThat(sent.err()).contains("1,234");
    assertThat(count("netflix_view")).isEqualTo(1234);
  }

  @Test
  void aRefusedRecordExitsOneWithTheAcknowledgedCount() throws IOException {
    try (Topics topics = Topics.open(BROKER.open())) {
      topics.create("narrow", 1, null, Map.of("max.message.bytes", "500"));
    }
    String template = template("narrow", "${if(index == 7, '" + "x".repeat(600) + "', 'a')}");
    Result result = Spate.run("generate", template, "--count", "8", "-b", ADDRESS);
    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("too large", "7 records were acknowledged");
    assertThat(count("narrow")).isEqualTo(7);
  }

  @Test
  void aLiveRunHoldsNothingBackAndCountsWhatArrived() throws IOException {
    String template = template("live", "event ${index}");
    try (Topics topics = Topics.open(BROKER.open())) {
      topics.create("live", 1);
    }
    // The second event is due in 100 s, so nothing comes to push the first one out.
    try (Spate run = Spate.start("generate", template, "--rate", "0.01", "-b", ADDRESS);
        Spate reader = Spate.start("consume", "live", "--follow", "--max", "1", "-b", ADDRESS)) {
      assertThat(reader.finish().lines()).containsExactly("event 0");
      assertThat(run.terminate().succeeded().err()).contains("1 event");
    }
    assertThat(count("live")).isOne();
  }

  @Test
  void aTimestampThatKafkaWouldRejectIsFoundBeforeAnyIsSent() {
    try (Topics topics = Topics.open(BROKER.open())) {
      topics.create("hour", 1, null, Map.of("message.timestamp.after.max.ms", "3600000"));
    }
    String generate =
        "spate generate views -b $B --set streams.netflix_view.topic=hour"
            + " --set 'streams.netflix_view.timestamp=${time}' --set streams.netflix_view.rate=1/s";

    Result ahead = Shell.run(ADDRESS, generate + " --start now --span 2h");
    assertThat(ahead.exit()).isEqualTo(2);
    assertThat(ahead.err()).contains("message.timestamp.after.max.ms=3600000");
    assertThat(count("hour")).isZero();

    // A live run sends each when it is due, so none is ahead.
    Shell.run(ADDRESS, generate + " --live --span 2h --duration 1s").succeeded();
    assertThat(count("hour")).isPositive();
  }

  private String template(String topic, String value) throws IOException {
    return Files.writeString(
            directory.resolve("t.yaml"), "streams:\n  " + topic + ":\n    value: " + value + "\n")
        .toString();
  }

  private static long count(String topic) {
    long count = 0;
    try (TopicReader reader =
        TopicReader.toEnd(BROKER.open(), topic, From.EARLIEST, notice -> {})) {
      for (; reader.hasNext(); reader.next()) {
        count++;
      }
    }
    return count;
  }
}
