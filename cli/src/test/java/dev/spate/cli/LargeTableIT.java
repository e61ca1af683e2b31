package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeTableIT {
  @TempDir Path directory;

  @Test
  void fiveMillionCellsRunInHalfAGigabyteAndAreRefusedWhereTheyDoNotFit() throws IOException {
    String template = template(1_000_000);

    assertThat(generate(template, "-Xmx512m").succeeded().out())
        .isEqualTo(
            "{\"id\":999999,\"a\":\"a999999\",\"b\":\"b999999\",\"c\":\"c999\",\"d\":999}\n");
    Spate.Result refused = generate(template, "-Xmx64m");
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("does not fit in memory", "JAVA_OPTS");
  }

  @Test
  void elevenMillionCellsAreRefused() throws IOException {
    Spate.Result refused = generate(template(2_200_000), "-Xmx256m");

    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("10000000 cells at most");
  }

  private static Spate.Result generate(String template, String heap) {
    return Spate.run(Spate.command(List.of(heap), "generate", template, "--count", "1"));
  }

  private String template(int rows) throws IOException {
    try (Writer csv = Files.newBufferedWriter(directory.resolve("big.csv"))) {
      csv.write("id,a,b,c,d\n");
      for (int i = 0; i < rows; i++) {
        csv.write(i + ",a" + i + ",b" + i + ",c" + i % 1000 + "," + i % 1000 + "\n");
      }
    }
    String yaml =
        """
        tables:
          big: {file: big.csv}
        streams:
          s:
            value: ${row(big, 999999)}
        """;
    return Files.writeString(directory.resolve("t.yaml"), yaml).toString();
  }
}
