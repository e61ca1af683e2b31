package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.SecuredBroker;
import dev.spate.broker.SecuredBroker.Login;
import dev.spate.cli.Spate.Result;
import dev.spate.generator.Template;
import dev.spate.kafka.KafkaSink;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The command over five million records. */
class SqlCommandIT {
  @AutoClose private static final SecuredBroker BROKER = SecuredBroker.start();
  private static final String ADDRESS = BROKER.open().address();

  @BeforeAll
  static void fill() {
    Template views = Template.example("views");
    views.run().count(5_000_000).into(new KafkaSink(BROKER.open(), views.topics()));
  }

  @Test
  void streamsEveryRowInASmallHeapSortedOrNot() {
    ProcessBuilder command =
        Shell.command(
            ADDRESS,
            "spate sql -b $B --format csv"
                + " 'SELECT * FROM netflix_view; SELECT * FROM netflix_view ORDER BY user_id' | wc -l");
    command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx512m");
    assertThat(Spate.run(command).succeeded().out().strip()).isEqualTo("10000002");
  }

  @Test
  void endsQuietlyWhenItsReaderGoesButNotOnAFullDisk() {
    String sql = "spate sql -b $B 'SELECT rating FROM netflix_view WHERE _offset < 100000'";
    Result piped = Shell.run(ADDRESS, sql + " --format csv | head -1").succeeded();
    assertThat(piped.out() + piped.err()).isEqualTo("rating\n");
    Result full = Shell.run(ADDRESS, sql + " >/dev/full");
    assertThat(full.exit()).isOne();
    assertThat(full.err()).containsIgnoringCase("no space");
  }

  @Test
  void aSignalSaysThatTheResultIsCut() {
    String script = "SELECT 'begun'; SELECT sum(id % 7) FROM range(1000000000000)";
    try (Spate sql = Spate.start("sql", script)) {
      Result result = sql.awaitText("-----").terminate();
      assertThat(result.exit()).isEqualTo(143);
      assertThat(result.err()).isEqualTo("stopped before the result was complete\n");
    }
  }

  @Test
  void logsInWithACertificateAndLogsNoKey() {
    String config = BROKER.clientProperties(BROKER.settings(Login.MUTUAL_TLS)).toString();
    ProcessBuilder command =
        Spate.command(
            List.of(), "sql", "SELECT _offset FROM netflix_view LIMIT 1", "--config", config);
    command.environment().put("SPATE_LOG", "debug");
    Result result = Spate.run(command).succeeded();
    assertThat(result.lines()).last().asString().endsWith(" 0");
    assertThat(result.err()).contains("ssl.keystore.key").doesNotContain(BROKER.secrets());
  }
}
