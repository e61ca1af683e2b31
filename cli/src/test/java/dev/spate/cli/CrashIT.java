package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.analytics.SqlSession;
import dev.spate.broker.Broker;
import dev.spate.generator.Run;
import dev.spate.generator.Template;
import dev.spate.kafka.KafkaSink;
import dev.spate.kafka.TopicInfo;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Followed queries that are killed at random moments while events arrive, and started again. */
class CrashIT {
  /** {@code -Dspate.kills=30} makes a longer trial. */
  private static final int KILLS = Integer.getInteger("spate.kills", 2);

  private static final Duration PATIENCE = Duration.ofMinutes(4);

  @TempDir static Path shared;
  private static Broker broker;
  private static S3Server s3;

  @TempDir Path checkpoint;
  @TempDir Path out;

  private final Random random = new Random(4);

  @BeforeAll
  static void startServers() throws IOException {
    broker = Broker.builder().directory(shared.resolve("kafka")).start();
    s3 = new S3Server(shared);
  }

  @AfterAll
  static void stopServers() {
    s3.close();
    broker.close();
  }

  @Test
  void parquetHoldsEveryRecordOnce() throws Exception {
    long sent = survive("local", "SELECT id FROM local", "--to", "parquet:" + out);
    assertEachOnce(out, sent);
  }

  @Test
  void parquetOnS3HoldsEveryRecordOnce() throws Exception {
    long sent = survive("remote", "SELECT id FROM remote", "--to", "parquet:s3a://lake/rows");
    assertEachOnce(s3.download("rows/"), sent);
    assertThat(s3.keys("rows/_spate/")).singleElement().asString().endsWith(".json");
  }

  @Test
  void icebergHoldsEveryRecordOnce() throws Exception {
    long sent =
        survive("ice", "SELECT id FROM ice", "--to", "iceberg:d.x", "--warehouse", out.toString());
    assertThat(query("SELECT count(*), count(DISTINCT id) FROM iceberg.d.x"))
        .containsExactly(sent + "," + sent);
  }

  @Test
  void anAggregateEqualsTheTemplatesOwn() throws Exception {
    String sql = "SELECT _key AS k, sum(id) AS total FROM sums GROUP BY _key";
    long sent = survive("sums", sql, "--to", "iceberg:d.x", "--warehouse", out.toString());

    Map<String, Long> totals = new TreeMap<>();
    Template template = template("sums");
    for (long i = 0; i < sent; i++) {
      totals.merge(template.event(i).key(), i, Long::sum);
    }
    assertThat(query("SELECT k, total FROM iceberg.d.x ORDER BY k"))
        .isEqualTo(
            totals.entrySet().stream().map(each -> each.getKey() + "," + each.getValue()).toList());
  }

  @Test
  void kafkaLosesNothing() throws Exception {
    long sent = survive("src", "SELECT _key, id FROM src", "--to", "kafka:dest");
    assertThat(query("SELECT count(DISTINCT id) FROM dest")).containsExactly(Long.toString(sent));
  }

  @Test
  void aBrokerRestartLosesNothingAndSigtermEndsCleanly() throws Exception {
    Template template = template("steady");
    template.run().count(1000).into(sink(template));
    try (Spate spate =
        Spate.start(sql("SELECT id FROM steady", "--to", "kafka:calm", "--follow"))) {
      awaitBatch(spate, "commits", 0);
      int port = broker.port();
      broker.close();
      broker = Broker.builder().directory(shared.resolve("kafka")).port(port).start();
      template.run().skip(1000).count(1000).into(sink(template));
      await().atMost(PATIENCE).until(() -> size("calm") >= 2000 || spate.err().contains("error"));
      assertThat(spate.terminate().succeeded().err())
          .contains("wrote 2,000 rows to kafka:calm", "goes on from the checkpoint " + checkpoint);
    }
    assertThat(query("SELECT count(*), count(DISTINCT id) FROM calm")).containsExactly("2000,2000");
  }

  /** Returns the number of events, all of which the query has by then been given time for. */
  private long survive(String topic, String... args) throws Exception {
    Template template = template(topic).startingAt(Instant.now());
    KafkaSink sink = sink(template);
    Run feed = template.run().live().duration(Duration.ofHours(1));
    CompletableFuture<?> feeding = CompletableFuture.runAsync(() -> feed.into(sink));
    try {
      for (int kill = 0; kill < KILLS; kill++) {
        ProcessBuilder followed = sql(args);
        followed.command().addAll(List.of("--follow", "--trigger", "1ms"));
        long before = lastBatch("offsets");
        try (Spate spate = Spate.start(followed)) {
          awaitBatch(spate, "offsets", before + 2);
          Thread.sleep(random.nextInt(1000));
        }
      }
    } finally {
      feed.stop();
      feeding.join();
    }
    Spate.run(sql(args)).succeeded();
    return sink.delivered();
  }

  private static Template template(String topic) {
    return Template.parse(
        """
        streams:
          %s:
            rate: 1000/s
            key: ${int(1, 7)}
            value:
              id: ${index}
        """
            .formatted(topic));
  }

  private static KafkaSink sink(Template template) {
    return new KafkaSink(broker.connection(), template.topics());
  }

  private static long size(String topic) {
    try (Topics topics = Topics.open(broker.connection())) {
      return topics.describe(topic).partitions().stream().mapToLong(TopicInfo.Partition::end).sum();
    }
  }

  private ProcessBuilder sql(String... args) {
    ProcessBuilder command =
        Spate.command(
            List.of(), "sql", "-b", broker.address(), "--checkpoint", checkpoint.toString());
    command.command().add("-Xdefault.api.timeout.ms=60000"); // A login on a busy machine.
    command.command().addAll(List.of(args));
    return s3.reachedBy(command);
  }

  private void awaitBatch(Spate spate, String log, long batch) {
    await().atMost(PATIENCE).until(() -> lastBatch(log) >= batch || spate.err().contains("error"));
    assertThat(spate.err()).doesNotContain("error");
  }

  private long lastBatch(String log) {
    return Stream.ofNullable(checkpoint.resolve(log).toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.matches("\\d+"))
        .mapToLong(Long::parseLong)
        .max()
        .orElse(-1);
  }

  private List<String> query(String sql) {
    try (SqlSession session = SqlSession.on(broker.connection()).warehouse(out.toString()).open()) {
      return session.collect(sql).stream().map(row -> row.mkString(",")).toList();
    }
  }

  private static void assertEachOnce(Path directory, long sent) throws SQLException {
    String sql = "SELECT count(*), count(DISTINCT id) FROM '" + directory + "/**/*.parquet'";
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet counts = duck.createStatement().executeQuery(sql)) {
      counts.next();
      assertThat(List.of(counts.getLong(1), counts.getLong(2))).containsOnly(sent);
    }
    assertThat(sent).isPositive();
  }
}
