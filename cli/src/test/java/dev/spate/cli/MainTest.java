package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MainTest {
  @Test
  void aQueryThatRunsOutOfMemoryExitsOneAndNamesTheRemedy() {
    String query =
        "SELECT size(collect_list(repeat(cast(id as string), 1000))) FROM range(3000000)";

    Spate.Result result = Spate.run(Spate.command(List.of("-Xmx512m"), "sql", query));

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("out of memory", "JAVA_OPTS");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anArgumentThatTheLocaleHasSpoiltIsRefused() {
    Spate.Result result = Shell.run("", "LC_ALL=C spate generate views --set locale=$'\\303\\274'");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("set LC_ALL");
  }
}
