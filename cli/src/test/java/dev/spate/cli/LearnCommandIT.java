package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LearnCommandIT {
  @Test
  void aSampleLargerThanTheHeapInWhichNoValueRepeats() throws IOException {
    Random random = new Random(1);
    try (Spate learn = Spate.start(Spate.command(List.of("-Xmx256m"), "learn", "-"))) {
      try (Writer in = new BufferedWriter(new OutputStreamWriter(learn.stdin(), UTF_8))) {
        for (int i = 0; i < 1_200_000; i++) {
          in.write("{\"id\":" + i + ",\"note\":\"" + "word ".repeat(20) + i + "\"");
          for (char field = 'a'; field <= 'f'; field++) {
            in.write(",\"" + field + "\":" + random.nextInt(1_000_000_000));
          }
          in.write(",\"items\":[{\"n\":" + random.nextInt() + "}]}\n");
        }
      }
      assertThat(learn.finish().succeeded().out())
          .contains("Learned from 1,200,000 events", "id: ${index + 1}");
    }
  }
}
