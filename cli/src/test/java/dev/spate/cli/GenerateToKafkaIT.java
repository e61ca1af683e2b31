package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.Broker;
import dev.spate.kafka.TopicInfo;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateToKafkaIT {
  @AutoClose private static final Broker BROKER = Broker.start();

  @TempDir Path directory;

  @Test
  void kcatReadsBackTheLinesThatGenerateWouldPrint() {
    List<String> printed = sortedLines("spate generate views --count 50000 --to -");
    List<String> read =
        sortedLines(
            "spate generate views --count 50000 -b $B; kcat -C -b $B -t netflix_view -e -q");
    assertThat(read).hasSize(50_000).isEqualTo(printed);
  }

  @Test
  void moreThanAHeapOfEventsGoesThroughIt() throws IOException {
    Path template =
        Files.writeString(
            directory.resolve("t.yaml"),
            "streams:\n  bulk:\n    value: ${index} " + "x".repeat(100));
    Spate.run(
            Spate.command(
                List.of("-Xmx256m"),
                "generate",
                template.toString(),
                "--count",
                "3000000",
                "-b",
                BROKER.address()))
        .succeeded();
    try (Topics topics = Topics.open(BROKER.connection())) {
      assertThat(
              topics.describe("bulk").partitions().stream()
                  .mapToLong(TopicInfo.Partition::end)
                  .sum())
          .isEqualTo(3_000_000);
    }
  }

  @Test
  void aBrokerThatRestartsMidRunLosesAndRepeatsNothing() throws IOException {
    Path template =
        Files.writeString(
            directory.resolve("t.yaml"),
            "streams:\n  steady:\n    partitions: 1\n    value: n${index}\n");
    Broker.Builder builder = Broker.builder().directory(directory.resolve("data"));
    Broker first = builder.start();
    String address = first.address();
    try (Topics topics = Topics.open(first.connection())) {
      topics.create("steady", 1);
    }
    try (Spate run =
        Spate.start(
            "generate", template.toString(), "--rate", "500", "--duration", "6s", "-b", address)) {
      Shell.run(address, "kcat -C -b $B -t steady -c 1 -q").succeeded();
      first.close();
      try (Broker second = builder.port(first.port()).start()) {
        run.finish().succeeded();
        assertThat(Shell.run(second.address(), "kcat -C -b $B -t steady -e -q").lines())
            .isEqualTo(IntStream.range(0, 3000).mapToObj(i -> "n" + i).toList());
      }
    }
  }

  private static List<String> sortedLines(String script) {
    return Shell.run(BROKER.address(), script).succeeded().lines().stream().sorted().toList();
  }
}
