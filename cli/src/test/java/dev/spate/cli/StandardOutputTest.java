package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardOutputTest {
  /** What the launcher tells Java when stdout is a terminal. */
  private static final List<String> TERMINAL = List.of("-Dspate.terminals=1");

  private static String template(Path directory) throws IOException {
    return Files.writeString(
            directory.resolve("t.yaml"),
            "streams: {s: {value: {handle: '@ada', note: \"é\\e[31m\\u009b\"}}}")
        .toString();
  }

  @Test
  void csvIsGuardedAndRawCsvIsNot(@TempDir Path directory) throws IOException {
    String file = template(directory);

    assertThat(Spate.run("generate", file, "--count", "1", "--format", "csv").succeeded().out())
        .isEqualTo("handle,note\n'@ada,é\033[31m\u009b\n");
    Spate.run("generate", file, "--count", "1", "--format", "raw-csv", "--to", directory + "/")
        .succeeded();
    assertThat(directory.resolve("s.csv")).hasContent("handle,note\n@ada,é\033[31m\u009b\n");
  }

  @Test
  void aTerminalIsShownGeneratedEscapesAsText(@TempDir Path directory) throws IOException {
    ProcessBuilder generate =
        Spate.command(TERMINAL, "generate", template(directory), "--count", "1", "--format", "csv");

    assertThat(Spate.run(generate).succeeded().out())
        .isEqualTo("handle,note\n'@ada,é\\u001b[31m\\u009b\n");
  }

  @Test
  void onlyATerminalIsPointedToThePreview() {
    assertThat(Spate.run(Spate.command(TERMINAL, "generate", "views")).err())
        .contains("spate preview views");
    assertThat(Spate.run("generate", "views").err()).hasLineCount(1);
  }

  @Test
  void aTerminalIsShownAQuerysEscapesAsText() {
    String query = "SELECT '@ada' AS `a\033]0;x\007`, 'x\033[31m' AS b";

    assertThat(
            Spate.run(Spate.command(TERMINAL, "sql", query, "--format", "raw-csv"))
                .succeeded()
                .out())
        .isEqualTo("\"a\\u001b]0;x\\u0007\",b\n@ada,x\\u001b[31m\n");
  }

  @Test
  void helpKeepsItsColoursOnATerminal() {
    List<String> inColour = List.of("-Dspate.terminals=1", "-Dpicocli.ansi=true");

    assertThat(Spate.run(Spate.command(inColour, "topics", "list", "--help")).succeeded().out())
        .startsWith("Usage: \033[1mspate topics list");
  }

  @ParameterizedTest
  @ValueSource(strings = {"examples views", "functions uuid", "completion", "--help", "--version"})
  void aFailedWriteExitsOne(String command) {
    Spate.Result result = Shell.run("", "spate " + command + " > /dev/full");

    assertThat(result.exit()).isOne();
    assertThat(result.err()).startsWith("error: cannot write standard output").hasLineCount(1);
  }

  @Test
  void aClosedPipeIsQuiet() {
    assertThat(Shell.run("", "spate functions | true; spate --help | true"))
        .isEqualTo(new Spate.Result(0, "", ""));
  }
}
