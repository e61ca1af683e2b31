package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewCommandTest {
  @TempDir Path directory;

  @Test
  void printsEveryMistake() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("t.yaml"), "streams:\n  a:\n    value: ['${uiid()}', '${x}']\n");
    Spate.Result result = Spate.run("preview", file.toString());
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(2).contains("t.yaml:3:16: ", "t.yaml:3:29: ");
  }

  @Test
  void takesACompiledPromptAndNeedsNoModel() {
    assertThat(
            Spate.run(ScriptedModel.withoutModel(Spate.ROOT, "preview", "prompts/views.md"))
                .succeeded()
                .out())
        .containsPattern("rating +integer +- +5 ");
  }

  @Test
  void watchesTheTemplateAndItsTablesThroughAMistake() throws IOException {
    String yaml = "tables: {towns: {file: towns.csv, topic: towns}}";
    Path table = Files.writeString(directory.resolve("towns.csv"), "town,n\nOslo\n");
    Path file = Files.writeString(directory.resolve("t.yaml"), yaml);
    try (Spate watch = Spate.start("preview", file.toString(), "--watch")) {
      watch.awaitText("towns.csv:2: ");
      Files.writeString(table, "town\nOslo\nLima\n");
      watch.awaitText("Oslo (50%), Lima (50%)");
      Files.writeString(file, yaml + "\nsede: 1");
      watch.awaitText("t.yaml:2:1: ");
      Files.writeString(file, yaml.replace("topic: towns", "topic: places"));
      watch.awaitText("── places").terminate().succeeded();
    }
  }
}
