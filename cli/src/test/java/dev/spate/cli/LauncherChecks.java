package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.generator.Event;
import dev.spate.generator.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a newcomer does: takes a fresh copy of the sources, and runs the README's command. */
class LauncherIT {
  @TempDir static Path home;
  private static Path checkout;
  private static List<Spate.Result> firstRuns;

  private static ProcessBuilder spate(String... args) {
    List<String> words = new ArrayList<>(List.of(home.resolve("spate").toString()));
    words.addAll(List.of(args));
    return new ProcessBuilder(words).directory(home.toFile());
  }

  @BeforeAll
  static void startTwoAtOnceThroughALinkToAPathWithSpaces() throws IOException {
    checkout = Files.createDirectory(home.resolve("my checkout"));
    Shell.run(
            "",
            "git ls-files -co --exclude-standard -z | tar --null --ignore-failed-read -cT - | tar -xC '"
                + checkout
                + "'")
        .succeeded();
    Files.createSymbolicLink(home.resolve("spate"), Path.of("my checkout/scripts/spate"));
    try (Spate one = Spate.start(spate("generate", "views"));
        Spate two = Spate.start(spate("generate", "views"))) {
      firstRuns = List.of(one.finish().succeeded(), two.finish().succeeded());
    }
  }

  @Test
  void buildsOnceAndKeepsStdoutForData() {
    List<String> views = Template.example("views").events().limit(10).map(Event::value).toList();

    assertThat(firstRuns)
        .allMatch(run -> run.lines().equals(views))
        .filteredOn(run -> run.err().contains("Building"))
        .hasSize(1);
    assertThat(Spate.run(spate("--version")).succeeded())
        .matches(run -> run.err().isEmpty() && run.out().matches("spate \\d.*\n"));
  }

  @Test
  void argumentsKeepTheirAccentsInTheCLocale() {
    String script =
        "LC_ALL=C '"
            + home
            + "/spate' generate views --count 1 --set streams.netflix_view.value=$'\\303\\211lite'";

    assertThat(Shell.run("", script).succeeded().out()).isEqualTo("Élite\n");
  }

  @Test
  void buildsAgainWhenASourceChanges() throws IOException {
    Files.writeString(
        checkout.resolve("examples/cdc.yaml"), "# Edited\nstreams: {s: {value: edited}}");

    assertThat(Spate.run(spate("generate", "cdc", "--count", "1")).succeeded().out())
        .isEqualTo("edited\n");
  }

  @Test
  void theDemoChecksItsTableAndMakesNoNoise() {
    Spate.Result demo = Spate.run(spate("demo", "--duration", "4s", "--rate", "1000")).succeeded();

    assertThat(demo.out())
        .containsPattern("content +avg\\(rating\\)")
        .containsPattern("Stranger Things +4\\.\\d+");
    assertThat(demo.err().lines())
        .hasSize(5)
        .last()
        .isEqualTo("Checked: all 14 averages equal those computed from the template.");
    assertThat(home.toFile().list()).containsExactlyInAnyOrder("spate", "my checkout");
  }

  @Test
  void aTerminalShowsProgressAndCtrlCSaysWhereToResume(@TempDir Path sockets) {
    tmux(
        sockets,
        "new-session -d -x 100 -c '"
            + home
            + "' 'trap : INT; ./spate generate views --rate 1000 --count 1M > /dev/null; read -r'");
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(tmux(sockets, "capture-pane -p"))
                      .containsPattern("0% \\[.*] +\\d+/1000000"));
      tmux(sockets, "send-keys C-c");
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(tmux(sockets, "capture-pane -p"))
                      .contains("to resume: --skip ")
                      .doesNotContain("%"));
    } finally {
      tmux(sockets, "kill-server");
    }
  }

  private static String tmux(Path sockets, String command) {
    return Shell.run("", "tmux -S '" + sockets + "/tmux' " + command).succeeded().out();
  }
}
