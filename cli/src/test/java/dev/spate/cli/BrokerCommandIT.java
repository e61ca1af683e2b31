package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.cli.Spate.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The broker as a process, with kcat as its client. */
class BrokerCommandIT {
  @TempDir Path directory;

  @Test
  void keepsRecordsGroupsAndTransactionsThroughAKillAndAStop() {
    try (Spate broker = start()) {
      Result result =
          Shell.run(
              address(broker),
              """
              printf 'a\\nb\\n' | kcat -P -b $B -t first-use
              echo c | kcat -P -b $B -t first-use -X transactional.id=tx
              kcat -b $B -G group -X auto.offset.reset=earliest -e -q first-use
              """);
      assertThat(result.succeeded().lines()).containsExactly("a", "b", "c");

      Result sameDirectory = Spate.run("broker", "--port", "0", "--dir", directory.toString());
      assertThat(sameDirectory.exit()).isOne();
      assertThat(sameDirectory.err()).startsWith("error: another broker is using");
    } // kill -9

    try (Spate broker = start()) {
      Result result =
          Shell.run(
              address(broker),
              """
              echo d | spate produce first-use -b $B
              kcat -b $B -G group -X auto.offset.reset=earliest -e -q first-use
              """);
      assertThat(result.succeeded().lines()).containsExactly("d");
      assertThat(broker.terminate().succeeded().err())
          .isEqualTo("stopped; the data is in " + directory + "\n");
    }

    try (Spate broker = start()) {
      assertThat(Shell.run(address(broker), "kcat -C -b $B -t first-use -e -q").lines())
          .containsExactly("a", "b", "c", "d");
    }
  }

  @Test
  void saysSoWhenItLosesItsDirectory() throws IOException {
    try (Spate broker = start()) {
      Utils.delete(directory.resolve("kafka").toFile());
      Files.createFile(directory.resolve("kafka"));
      broker.awaitText("error: the broker had to stop");
      assertThat(broker.finish().exit()).isOne();
    }
  }

  private Spate start() {
    return Spate.start("broker", "--port", "0", "--dir", directory.toString()).awaitText("\n");
  }

  private static String address(Spate broker) {
    assertThat(broker.out()).matches("ready 127\\.0\\.0\\.1:\\d+\n");
    return broker.out().substring("ready ".length()).strip();
  }
}
