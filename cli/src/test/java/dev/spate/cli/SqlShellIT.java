package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.broker.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell as a person uses it, in a terminal of tmux's. */
class SqlShellIT {
  @AutoClose private static final Broker BROKER = Broker.start();

  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @TempDir Path home;

  @Test
  void aSitting() throws IOException {
    produce("{\"show_name\":\"Dark\",\"rating\":4}");
    List<String> words =
        Spate.command(List.of("-Duser.home=" + home), "sql", "-b", BROKER.address()).command();
    // tmux takes no command as long as the class path.
    Path launcher =
        Files.writeString(
            home.resolve("launch"),
            "'" + String.join("' '", words) + "'; echo \"exit code $?\"; read -r");
    tmux("new-session", "-d", "-x", "100", "-y", "40", "bash", "-i", launcher.toString());

    atPrompt("SELECT * FROM my-v", "C-c", "C-l");
    atPrompt("SELECT * FROM `my-v", "Tab");
    see("FROM `my-views`");
    type("", "Enter");
    see("..>");
    type("WHERE show_", "Tab");
    type("!= 'a;b';", "Enter");
    see("Dark            4");

    atPrompt("SELEKT 1;", "Enter");
    see("error: Syntax error");

    atPrompt("", "C-l");
    atPrompt("FOLLOW total AS SELECT sum(rating) * 111 FROM `my-views`;", "Enter");
    atPrompt("FOLLOW SELECT show_name, avg(rating) FROM `my-views` GROUP BY 1;", "Enter");
    see("4.0");
    produce("{\"show_name\":\"Dark\",\"rating\":5}");
    see("4.5");
    assertThat(screen()).containsOnlyOnce("Dark").doesNotContain("4.0");
    interrupt();

    atPrompt("SHOW QUERIES;", "Enter");
    see("total  SELECT sum(rating)");
    atPrompt("STOP total; SELECT * FROM total;", "Enter");
    see("999");

    atPrompt("SELECT 6 * 7; SELECT sum(id % 7) FROM range(1000000000000);", "Enter");
    see("42");
    interrupt();
    see("stopped before the result was complete");
    atPrompt("SELECT 7 * 111;", "Enter");
    see("777");

    atPrompt("", "C-l", "Up");
    see("sql> SELECT 7 * 111;");
    type("", "C-c");
    atPrompt("exit", "Enter");
    see("exit code 0");
    assertThat(home.resolve(".spate/sql_history")).content().contains("SHOW QUERIES;");
  }

  @AfterEach
  void closeTerminal() {
    tmux("kill-server");
  }

  private static void produce(String value) {
    Shell.run(BROKER.address(), "echo '" + value + "' | spate produce my-views -b $B").succeeded();
  }

  private void interrupt() {
    tmux("send-keys", "C-c");
    awaitPrompt();
  }

  private void awaitPrompt() {
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(screen().strip()).endsWith("sql>"));
  }

  private void atPrompt(String text, String... keys) {
    awaitPrompt();
    type(text, keys);
  }

  private void type(String text, String... keys) {
    // tmux takes a semicolon at the end for the end of its own command.
    tmux("send-keys", "-l", "--", text.replaceFirst(";$", "\\\\;"));
    for (String key : keys) {
      tmux("send-keys", key);
    }
  }

  private void see(String text) {
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(screen()).contains(text));
  }

  private String screen() {
    return tmux("capture-pane", "-p");
  }

  private String tmux(String... args) {
    List<String> words =
        new ArrayList<>(
            List.of("tmux", "-f", "/dev/null", "-S", home.resolve("socket").toString()));
    words.addAll(List.of(args));
    return Spate.run(new ProcessBuilder(words)).succeeded().out();
  }
}
