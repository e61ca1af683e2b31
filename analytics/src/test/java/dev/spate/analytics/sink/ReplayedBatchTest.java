package dev.spate.analytics.sink;

import static dev.spate.analytics.TestCluster.emptyTopic;
import static dev.spate.analytics.TestCluster.json;
import static dev.spate.analytics.TestCluster.rows;
import static dev.spate.analytics.TestCluster.send;
import static dev.spate.analytics.TestCluster.settings;
import static dev.spate.analytics.TestCluster.topic;
import static dev.spate.analytics.sink.Runs.resume;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.SqlSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kill between the output's commit and Spark's has Spark run that micro-batch again. */
class ReplayedBatchTest {
  @TempDir Path checkpoint;
  @TempDir Path files;

  private static String at(int minute) {
    return json("{'ts':'2025-01-01T00:0" + minute + ":10Z'}");
  }

  private static SqlSettings watermarked(String topic) {
    return settings().watermark(topic, "ts", Duration.ofMinutes(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"kafka", "parquet"})
  void itStillMovesTheWatermark(String kind) throws IOException {
    String t = topic(at(0), at(2));
    String name = kind.equals("kafka") ? emptyTopic(1, Map.of()) : files.toString();
    Output output = Output.to(kind + ":" + name);
    String sql = "SELECT minute(window.start) m FROM " + t + " GROUP BY window(ts, '1 minute')";
    // A run that is killed never comes to the micro-batch that only closes windows.
    try (SqlSession killed =
        watermarked(t).conf("spark.sql.streaming.noDataMicroBatches.enabled", "false").open()) {
      resume(killed, sql, output, checkpoint);
      send(t, at(5));
      resume(killed, sql, output, checkpoint);
    }
    Runs.forgetCommit(checkpoint, 1);

    try (SqlSession session = watermarked(t).open()) {
      resume(session, sql, output, checkpoint);
    }

    String table = kind.equals("kafka") ? name : "parquet.`" + name + "`";
    assertThat(rows("SELECT m FROM " + table)).containsExactlyInAnyOrder("0", "2");
  }
}
