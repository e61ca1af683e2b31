package dev.spate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.SecuredBroker;
import dev.spate.broker.SecuredBroker.Login;
import dev.spate.cli.Spate.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCommandTest {
  @AutoClose private static final SecuredBroker BROKER = SecuredBroker.start();
  private static final String ADDRESS = BROKER.open().address();

  @TempDir Path directory;

  @BeforeAll
  static void fill() {
    Shell.run(ADDRESS, "printf '{\"r\":4}\\n{\"r\":5}\\n' | spate produce ratings -b $B")
        .succeeded();
  }

  @Test
  void aScriptRunsUpToItsMistakeWithNoNoise() throws IOException {
    Path script =
        Files.writeString(
            directory.resolve("q.sql"),
            "\uFEFF-- The mean\r\nSELECT avg(r) mean FROM ratings;\r\n\r\nSELECT nope FROM ratings;\r\nSELECT 1;");
    Result result = Spate.run("sql", "-f", script.toString(), "--format", "jsonl", "-b", ADDRESS);
    assertThat(result.lines()).containsExactly("{\"mean\":4.5}");
    assertThat(result.err())
        .hasLineCount(1)
        .startsWith("error: " + script + ":4: ")
        .contains("`nope`");
    assertThat(result.exit()).isEqualTo(2);
  }

  @Test
  void aBackgroundQueryThatFailsFailsItsScript() {
    Result run =
        Shell.run(
            ADDRESS,
            "spate sql 'FOLLOW r AS SELECT 1 / (r - 4) FROM ratings; SELECT * FROM r' -b $B");

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("'r' has stopped", "zero");
  }

  @Test
  void aClusterThatForbidsTransactionsIsToldOfAtLeastOnce() {
    BROKER.allowGuest("ratings", AclOperation.READ);
    BROKER.allowGuest("copy", AclOperation.ALL);
    String copy =
        "spate sql 'SELECT r FROM ratings' --to kafka:copy --checkpoint %s --config %s"
            .formatted(directory.resolve("state"), BROKER.clientProperties(BROKER.guestSettings()));

    Result forbidden = Shell.run(ADDRESS, copy);

    assertThat(forbidden.exit()).isEqualTo(1);
    assertThat(forbidden.err()).contains("in transactions: not authorised", "add --at-least-once");
    assertThat(Shell.run(ADDRESS, copy + " --at-least-once").succeeded().err())
        .contains("wrote 2 rows to kafka:copy");
  }

  @Test
  void followsASecuredClusterAndShowsItsSecretsNowhere() throws IOException {
    ProcessBuilder command =
        Spate.command(
            List.of("-Djava.io.tmpdir=" + directory),
            "sql",
            "SELECT 'sum=' || sum(r) FROM ratings",
            "--follow",
            "--ui",
            "--conf=spark.ui.port=0");
    // On the command line, since the UI shows that.
    BROKER
        .settings(Login.SCRAM_SHA_512)
        .forEach((key, value) -> command.command().addAll(List.of("-X", key + "=" + value)));
    command.environment().put("SPATE_LOG", "info");
    try (Spate sql = Spate.start(command)) {
      sql.awaitText("sum=9");
      Matcher ui = Pattern.compile("UI is at (http://127.0.0.1:\\d+)").matcher(sql.err());
      assertThat(ui.find()).isTrue();
      assertThat(sql.err()).contains("Start Jetty 127.0.0.1:");
      StringBuilder seen = new StringBuilder();
      for (String page :
          List.of("StreamingQuery/", "environment/", "SQL/execution/?id=0", "jobs/")) {
        try (InputStream in = URI.create(ui.group(1) + "/" + page).toURL().openStream()) {
          seen.append(new String(in.readAllBytes(), ISO_8859_1));
        }
      }
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file :
            files.filter(f -> f.toString().matches(".*checkpoint-.*/(\\d+|metadata)")).toList()) {
          seen.append(Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
        }
      }
      Result result = sql.terminate().succeeded();
      assertThat(seen + result.err())
          .contains("Active Streaming Queries (1)", "\"topicId\"")
          .doesNotContain(BROKER.secrets());
    }
  }

  @Test
  void consumeFiltersInTheSameDialect() {
    assertThat(
            Spate.run("consume", "ratings", "--where", "r > 4", "-b", ADDRESS).succeeded().lines())
        .containsExactly("{\"r\":5}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --schema=t              | --schema takes TOPIC=COLUMNS
          --schema=t=a INTGER     | is not a list of columns
          --bad-records=ignore    | stop, skip or kafka:TOPIC
          --watermark=ts=1m       | TABLE.COLUMN
          --watermark=t.ts=0s     | 1ms or more
          --time-zone=Berlin      | Europe/Berlin
          --duration=1s           | --follow
          --from=latest           | --follow
          --file=q.sql            | not both
          """)
  void refusesABadOptionBeforeSparkStarts(String option, String advice) {
    StringWriter err = new StringWriter();
    String[] args = {"sql", "SELECT 1", option};
    assertThat(Main.commandLine(args).setErr(new PrintWriter(err)).execute(args)).isEqualTo(2);
    assertThat(err.toString()).contains(advice);
  }
}
