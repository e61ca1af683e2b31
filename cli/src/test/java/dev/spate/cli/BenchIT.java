package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.Bench;
import dev.spate.bench.Size;
import dev.spate.bench.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchIT {
  /** At sizes too small to say anything of speed, but with every answer checked. */
  @Test
  void everySuiteRunsBesideItsBaselines(@TempDir Path out) throws IOException {
    Path file = out.resolve("results.json");
    new Bench(Suite.usual(), Size.SMOKE, Main.class).run(file, step -> {});
    JsonNode results = new ObjectMapper().readTree(file.toFile());

    assertThat(results.get("complete").asBoolean()).isTrue();
    List<String> ids = results.findValuesAsText("id");
    assertThat(ids).doesNotHaveDuplicates();
    for (Suite suite : Suite.usual()) {
      assertThat(ids).anyMatch(id -> id.startsWith(suite + "."));
    }
    assertThat(results.findValues("ratio"))
        .allMatch(ratio -> ratio.isNumber() && ratio.asDouble() > 0);
  }
}
