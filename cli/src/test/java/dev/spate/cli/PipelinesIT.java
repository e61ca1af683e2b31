package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.analytics.SqlSession;
import dev.spate.bench.database.PostgresServer;
import dev.spate.broker.KafkaExtension;
import dev.spate.generator.Event;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import dev.spate.kafka.KafkaSink;
import dev.spate.kafka.TopicReader;
import dev.spate.verify.Verdict;
import dev.spate.verify.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verifies the example pipelines, each in a process of its own: as they are, and with faults. */
class PipelinesIT {
  private static final Path EXAMPLES = Spate.ROOT.resolve("examples/pipelines");
  private static final Template VIEWS = Template.load(EXAMPLES.resolve("views.yaml"));
  private static final String JAVA =
      "java -XX:TieredStopAtLevel=1 -cp '" + EXAMPLES.resolve("target/lib") + "/*' ";
  private static final int EVENTS = 50_000;
  private static SqlSession keepsSparkUp;

  @RegisterExtension KafkaExtension kafka = new KafkaExtension();
  @TempDir Path folder;

  @BeforeAll
  static void build() {
    Spate.run(new ProcessBuilder("mvn", "-q", "-Plint", "package", "-f", EXAMPLES.toString()))
        .succeeded();
    keepsSparkUp = SqlSession.on(Connection.to(Connection.DEFAULT_ADDRESS)).open();
  }

  @AfterAll
  static void stopSpark() {
    keepsSparkUp.close();
  }

  private static String example(String file) {
    return Uncheck.get(() -> Files.readString(EXAMPLES.resolve(file)));
  }

  /** A copy of an example's file with one piece of its text replaced. */
  private Path planted(String file, String right, String wrong) throws IOException {
    assertThat(example(file)).containsOnlyOnce(right);
    return Files.writeString(
        folder.resolve(Path.of(file).getFileName()), example(file).replace(right, wrong));
  }

  private static String streams(String arguments) {
    return JAVA + "com.example.StreamsJob " + arguments;
  }

  private static String flink(Path query) {
    return JAVA + "com.example.FlinkJob " + EXAMPLES.resolve("flink/views.sql") + " " + query;
  }

  private static String python(Path program) {
    return Spate.ROOT.resolve("scripts/python") + " " + program;
  }

  private Verification test(String query, String command) {
    return Verification.of(VIEWS)
        .expect(example(query + ".sql"))
        .sql(at -> SqlSession.on(at).watermark("views", "watched_at", Duration.ofSeconds(1)))
        .actual("kafka:results")
        .key(query.equals("average") ? new String[] {"film"} : new String[0])
        .within(Duration.ofMinutes(2))
        .startup(Duration.ofMinutes(command.contains("FlinkJob") ? 0 : 1))
        .command(command, folder.resolve("log"));
  }

  /** For a pipeline that has joined its group before the first event. */
  private Verdict runWrong(Verification test) {
    return test.within(Duration.ofSeconds(6)).run(kafka.connection());
  }

  private static List<JsonNode> poorViews(long events) {
    return VIEWS
        .events()
        .limit(events)
        .map(event -> Uncheck.get(() -> new ObjectMapper().readTree(event.value())))
        .filter(view -> view.get("rating").asInt() <= 2)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "streams, average, 30, 0",
    "streams, window, 90, 60",
    "flink, average, 30, 0",
    "flink, window, 90, 60"
  })
  void theRightVersionPasses(String engine, String query, int rows, int open) {
    String command =
        engine.equals("flink")
            ? flink(EXAMPLES.resolve("flink/" + query + ".sql"))
            : streams(query);
    Verdict verdict = test(query, command).count(EVENTS).run(kafka.connection());

    verdict.assertPassed();
    assertThat(verdict.matched()).isEqualTo(rows);
    assertThat(verdict.leftOut()).isEqualTo(open);
  }

  @Test
  void anAmountThatIsOffByACentIsNamed() throws IOException {
    Path source =
        planted(
            "src/main/java/com/example/StreamsJob.java",
            "cents + view.cents()",
            "cents + view.cents() + (view.id() == 777 ? 1 : 0)");

    Verdict verdict = runWrong(test("average", JAVA + source + " average").count(EVENTS));

    String film = VIEWS.event(777).key();
    long cents =
        VIEWS
            .events()
            .limit(EVENTS)
            .filter(event -> event.key().equals(film))
            .mapToLong(event -> Long.parseLong(event.value().replaceAll(".*cents\":|,.*", "")))
            .sum();
    assertThat(verdict.problems()).isEqualTo(Map.of(Verdict.Problem.WRONG, 1L));
    assertThat(verdict.differences().get(0).row())
        .isEqualTo("film=\"%s\": cents is %s, and should be %s", film, cents + 1, cents);
  }

  @Test
  void aWrongWindowEdgeIsNamed() throws IOException {
    Path query = planted("flink/window.sql", "SELECT window_start", "SELECT window_end");

    Verdict verdict =
        test("window", flink(query))
            .count(EVENTS)
            .key("since", "film")
            .within(Duration.ofSeconds(25))
            .run(kafka.connection());

    // Each count is given for the next second, so the first second has none.
    long[][] counts = new long[3][31];
    for (Event view : VIEWS.events().limit(30_000).toList()) {
      long second = Duration.between(VIEWS.start(), view.time()).toSeconds();
      counts[(int) second][Integer.parseInt(view.key().replace("film-", ""))]++;
    }
    long changed =
        IntStream.rangeClosed(1, 30)
            .flatMap(film -> IntStream.of(1, 2).filter(s -> counts[s][film] != counts[s - 1][film]))
            .count();
    assertThat(verdict.problems())
        .isEqualTo(Map.of(Verdict.Problem.MISSING, 30L, Verdict.Problem.WRONG, changed));
    assertThat(verdict.toString()).contains("missing     since=\"2025-01-01T00:00:00Z\"");
  }

  @Test
  void aKillDuplicatesRowsWithoutExactlyOnce() {
    Verdict verdict =
        test("filter", streams("filter commit.interval.ms=60000"))
            .duration(Duration.ofSeconds(3))
            .killEvery(Duration.ofSeconds(2))
            .within(Duration.ofSeconds(12))
            .run(kafka.connection());

    List<String> written = new ArrayList<>();
    try (TopicReader reader =
        TopicReader.toEnd(kafka.connection(), "results", From.EARLIEST, notice -> {})) {
      reader.forEachRemaining(record -> written.add(new String(record.value(), UTF_8)));
    }
    long duplicates = written.size() - written.stream().distinct().count();
    assertThat(duplicates).isPositive();
    assertThat(verdict.problems()).isEqualTo(Map.of(Verdict.Problem.DUPLICATED, duplicates));
  }

  @Test
  void aKillDuplicatesNothingWithExactlyOnce() {
    Verdict verdict =
        test("filter", streams("filter processing.guarantee=exactly_once_v2"))
            .duration(Duration.ofSeconds(3))
            .killEvery(Duration.ofSeconds(2))
            .run(kafka.connection());

    verdict.assertPassed();
    assertThat(verdict.matched()).isEqualTo(poorViews(30_000).size());
    assertThat(verdict.notes()).contains("kills of the command: 1");
  }

  @Test
  void theCommandNamesADroppedRowAndADoubledOne() throws IOException {
    List<JsonNode> poor = poorViews(1000);
    String send = "producer.produce(\"results\", json.dumps(row))";
    String copies = "{%s: 0, %s: 2}".formatted(poor.get(5).get("id"), poor.get(9).get("id"));
    Path program =
        planted("poor_views.py", send, "for _ in range(" + copies + ".get(row['id'], 1)): " + send);
    Path reports = folder.resolve("reports");

    Spate.Result run =
        Spate.run(
            "verify",
            EXAMPLES.resolve("views.yaml").toString(),
            "--count=1000",
            "--expect=" + example("filter.sql"),
            "--actual=kafka:results",
            "--within=3s",
            "--run=" + python(program),
            "--startup=1m",
            "--format=json",
            "--out=" + reports);

    assertThat(run.exit()).as(run.err()).isEqualTo(3);
    JsonNode verdict = new ObjectMapper().readTree(run.out());
    assertThat(Stream.of("matched", "missing", "unexpected", "duplicated", "wrong"))
        .map(count -> verdict.get(count).asInt())
        .containsExactly(poor.size() - 1, 1, 0, 1, 0);
    assertThat(verdict.at("/differences/0/inputs/0").asText()).isEqualTo("views " + poor.get(5));
    assertThat(verdict.at("/differences/1/row").asText()).startsWith("id=" + poor.get(9).get("id"));
    assertThat(reports.resolve("verdict.json")).hasContent(run.out());
    assertThat(reports.resolve("junit.xml")).content().contains("failures=\"1\"");
    assertThat(reports.resolve("report.html")).content().contains("1 missing", "<svg");
  }

  @Test
  void aPlantedDelayIsMeasured() throws IOException {
    String send = "producer.produce(\"results\", json.dumps(row))";
    Path program =
        planted(
            "poor_views.py",
            send,
            "import threading; threading.Timer(0.5, producer.produce, ('results', json.dumps(row))).start()");

    Verdict verdict =
        Verification.of(VIEWS.atRate("200"))
            .duration(Duration.ofSeconds(4))
            .expect(example("filter.sql"))
            .actual("kafka:results")
            .startup(Duration.ofMinutes(1))
            .command(python(program), folder.resolve("log"))
            .run(kafka.connection());

    verdict.assertPassed();
    assertThat(verdict.timing().latency().p50()).isBetween(500.0, 550.0);
  }

  @Test
  void theSustainedRateIsNearAPlantedLimit() throws IOException {
    String parse = "view = json.loads(";
    Path program =
        planted(
            "poor_views.py",
            "consumer.consume(1000, timeout=0.005):\n        " + parse,
            "consumer.consume(1, timeout=0.005):\n        import time; time.sleep(0.02); " + parse);

    Verdict verdict =
        Verification.of(VIEWS.atRate("20"))
            .expect(example("filter.sql"))
            .actual("kafka:results")
            .startup(Duration.ofMinutes(1))
            .command(python(program), folder.resolve("log"))
            .sustain(kafka.connection(), Duration.ofSeconds(2), Duration.ofMillis(500));

    // It takes 50 events a second at most, and a step may leave half a second's worth behind.
    verdict.assertPassed();
    assertThat(verdict.sustainedRate()).isBetween(20.0, 70.0);
    assertThat(verdict.notes()).last().asString().contains("the p99 was");
  }

  @Test
  void aRunningPipelineIsTestedWithNoCommand() throws IOException {
    ProcessBuilder python =
        new ProcessBuilder(python(EXAMPLES.resolve("poor_views.py")).split(" "));
    python.environment().put("KAFKA_BOOTSTRAP_SERVERS", kafka.address());
    new KafkaSink(kafka.connection(), VIEWS.topics()).close();
    try (Spate unused = Spate.start(python)) {
      String views = EXAMPLES.resolve("views.yaml").toString();
      String expect = "--expect=" + example("filter.sql");
      ProcessBuilder verify =
          Spate.command(
              List.of(), "verify", views, expect, "--actual=kafka:results", "-b", kafka.address());

      assertThat(Spate.run(verify.directory(folder.toFile())).succeeded().out())
          .startsWith("passed: ")
          .contains(" from 10,000 events");
    }
    try (Stream<Path> files = Files.walk(folder.resolve(".spate/verify"))) {
      assertThat(files).anyMatch(file -> file.endsWith("junit.xml"));
    }
  }

  /** A command line for spate itself, which ends with the private broker's address. */
  private static String spate(List<String> jvmOptions, String... arguments) {
    List<String> words = Spate.command(jvmOptions, arguments).command();
    return "'" + String.join("' '", words) + "' -b $KAFKA_BOOTSTRAP_SERVERS";
  }

  @Test
  void aDatabasesTableIsAnOutput() {
    try (PostgresServer postgres = new PostgresServer()) {
      String table = postgres.createDatabase() + "#ratings";
      String query = "--file=" + EXAMPLES.resolve("average.sql");
      Verdict verdict =
          test("average", spate(List.of(), "sql", "--follow", query, "--to=" + table))
              .actual(table)
              .startup(Duration.ZERO)
              .run(kafka.connection());

      verdict.assertPassed();
      assertThat(verdict.matched()).isEqualTo(30);
    }
  }

  @Test
  void tenMillionRowsAreCheckedInOneGibibyte() {
    String views = EXAMPLES.resolve("views.yaml").toString();
    String command =
        spate(
            List.of("-XX:TieredStopAtLevel=4"),
            "generate",
            views,
            "--set=streams.views.topic=results",
            "--count=10000001");

    Spate.Result run =
        Spate.run(
            Spate.command(
                List.of("-Xmx1g", "-XX:TieredStopAtLevel=4"),
                "verify",
                views,
                "--count=10M",
                "--expect=SELECT id, film, cents FROM views",
                "--actual=kafka:results",
                "--run=" + command,
                "--startup=0s",
                "--within=20s",
                "--out=" + folder));

    assertThat(run.lines().get(0))
        .as(run.err())
        .endsWith("10,000,000 matched, 0 missing, 1 unexpected, 0 duplicated, 0 wrong");
  }
}
