package dev.spate.analytics;

import static dev.spate.analytics.TestCluster.SQL;
import static dev.spate.analytics.TestCluster.json;
import static dev.spate.analytics.TestCluster.rows;
import static dev.spate.analytics.TestCluster.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.analytics.json.TopicSchema;
import dev.spate.analytics.source.BadRecords;
import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTableTest {
  @TempDir Path directory;

  private String file(String name, String content) throws IOException {
    return Files.writeString(directory.resolve(name), content).toString();
  }

  @Test
  void csvAndJsonLinesGetTheTypesOfATopic() throws IOException {
    String csv = file("a [1].csv", "zip;price;day\r\n007;1.50;2025-01-31\r\n010;;2025-02-01\r\n");
    String lines =
        file("b.jsonl", json("{'zip':'007','n':{'x':[1]}}\n{'zip':'010','late':true}\n"));
    try (SqlSession sql = settings().table("a", csv).table("b", lines).open()) {
      assertThat(rows(sql, "DESCRIBE a")).containsExactly("zip,STRING", "price,DOUBLE", "day,DATE");
      assertThat(
              rows(sql, "SELECT zip, price, n.x[0], late FROM a JOIN b USING (zip) ORDER BY day"))
          .containsExactly("007,1.5,1,", "010,,,true");
      assertThat(rows(sql, "SELECT count(*) FROM a x, A y")).containsExactly("4");
    }
  }

  @Test
  void aRowThatDoesNotFitADeclaredSchemaIsNamed() throws IOException {
    String csv = file("a.csv", "n\n1\nfive\n");
    SqlSettings settings = settings().table("a", csv).schema("a", TopicSchema.declared("n INT"));
    try (SqlSession sql = settings.open()) {
      assertThatThrownBy(() -> rows(sql, "SELECT * FROM a"))
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith(csv + ", row 2: field 'n' holds \"five\"");
    }
    try (SqlSession sql = settings.badRecords(BadRecords.SKIP).open()) {
      assertThat(rows(sql, "SELECT * FROM a")).containsExactly("1");
    }
    assertThat(TestCluster.NOTICES).contains("bad rows of " + csv + " set aside: 1");
  }

  @Test
  void parquet() {
    String path = directory.resolve("out").toString();
    SQL.spark().range(5).write().parquet(path);
    try (SqlSession sql = settings().table("p", path).table("gone", path + ".parquet").open()) {
      assertThat(rows(sql, "SELECT sum(id) FROM p")).containsExactly("10");
      assertThatThrownBy(() -> rows(sql, "SELECT * FROM gone"))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("out.parquet");
    }
  }

  @Test
  void aTemplatesEvents() throws IOException {
    String yaml =
        file(
            "t.yaml",
            """
            streams:
              numbers:
                value:
                  n: ${index}
              words:
                value: word ${index}
            """);
    try (SqlSession sql =
        settings()
            .table("numbers", yaml)
            .table("words", yaml)
            .table("x", yaml)
            .tableEvents(8)
            .open()) {
      assertThat(rows(sql, "SELECT sum(n) FROM numbers")).containsExactly("6");
      assertThat(rows(sql, "SELECT max(value) FROM words")).containsExactly("word 3");
      assertThatThrownBy(() -> rows(sql, "SELECT * FROM x")).hasMessageContaining("numbers, words");
    }
  }
}
