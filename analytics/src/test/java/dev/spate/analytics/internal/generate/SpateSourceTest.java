package dev.spate.analytics.internal.generate;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.analytics.TestCluster;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Event;
import dev.spate.generator.Template;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpateSourceTest {
  private static final SparkSession SPARK = TestCluster.SQL.spark();

  private static final String EVERY_TYPE =
      """
      tables:
        shows:
          values: [{title: Dark, tags: [a, é]}, {title: "x\\"y", big: 123456789012345678901234}]
      flows:
        f:
          faults: {duplicate: 0.1, drop: 0.1, malformed: 0.1, tombstone: 0.1}
          steps:
            first:
              value:
                n: ${index}
                flag: ${maybe(0.5, chance(0.5))}
                flags: {repeat: "${int(0, 70)}", of: "${maybe(0.9, chance(0.5))}"}
                price: ${round(uniform(-9, 9), 2)}
                at: ${between('1950-01-01', '1990-01-01')}
                wait: ${exponential(3s)}
                show: ${maybe(0.7, pick(shows))}
                mixed: ${oneOf(1, 'two', true)}
                nothing: null
                id: ${bytes(int(0, 9))}
                pad: ${fill(1024)}
                empty: {}
                nested: {list: [{a: "${optional(0.5, uuid())}"}, {b: [1.5, 2]}]}
              next: [{to: second, after: 1s}]
            second:
              value: ${maybe(0.8, pick(shows))}
              next: [{to: third}]
            third:
              value: {n: "${uniform(0, 1)}", price: 3}
      """;

  private static DataFrameReader read(String template) {
    return SPARK.read().format("spate").option("template", template);
  }

  /** Spark's own JSON reader is the judge. */
  private static List<Row> parsed(Stream<Event> events, StructType schema) {
    List<String> values = events.map(Event::value).filter(SpateSourceTest::isWellFormed).toList();
    return SPARK
        .createDataset(values, Encoders.STRING())
        .select(from_json(col("value"), schema).as("row"))
        .select("row.*")
        .collectAsList();
  }

  private static boolean isWellFormed(String value) {
    try {
      return value != null && new ObjectMapper().readTree(value).isObject();
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  @Test
  void columnsHoldWhatTheJsonDoes() {
    Dataset<Row> rows =
        SPARK.read().format("spate").option("yaml", EVERY_TYPE).option("count", "6k").load();

    assertThat(rows.select("n", "flag", "price", "at", "wait", "mixed", "show").schema().sql())
        .isEqualTo(
            "STRUCT<n: DOUBLE, flag: BOOLEAN, price: DOUBLE, at: TIMESTAMP, wait: DOUBLE,"
                + " mixed: STRING, show: STRUCT<title: STRING, tags: ARRAY<STRING>, big: STRING>>");
    assertThat(rows.collectAsList().stream().map(Row::json).sorted().toList())
        .hasSizeGreaterThan(3000)
        .isEqualTo(
            parsed(Template.parse(EVERY_TYPE).run().count(6000).events(), rows.schema()).stream()
                .map(Row::json)
                .sorted()
                .toList());
  }

  @Test
  void aStreamsRowsComeInOrderAndFollowTheOptions() {
    Dataset<Row> rows =
        read("views")
            .option("skip", 7)
            .option("count", 25_000)
            .option("seed", 5)
            .option("rate", "3/s")
            .option("set.streams.netflix_view.value.isNew", "true")
            .load();

    Template same =
        Template.loader()
            .seed(5)
            .set("streams.netflix_view.value.isNew", "true")
            .example("views")
            .atRate("3/s");
    assertThat(rows.columns()).endsWith("rating", "isNew");
    assertThat(rows.rdd().getNumPartitions()).isEqualTo(2);
    assertThat(rows.collectAsList())
        .isEqualTo(parsed(same.run().skip(7).count(25_000).events(), rows.schema()));
  }

  @Test
  void aColumnThatIsNotAskedForIsNotComputed() {
    Dataset<Row> rows =
        SPARK
            .read()
            .format("spate")
            .option("yaml", "streams: {s: {value: {n: '${index}', id: '${unique(1, 3)}'}}}")
            .option("count", 10)
            .load();

    assertThat(rows.selectExpr("sum(n)").first().getLong(0)).isEqualTo(45);
    assertThatThrownBy(rows::collectAsList).hasMessageContaining("event 3 of s");
  }

  @Test
  void isATableInSql() {
    SPARK.sql("CREATE TABLE made USING spate OPTIONS (template 'views', count 9)");
    SPARK.sql("CREATE TEMPORARY VIEW seen USING spate OPTIONS (template 'views', span '1s')");

    assertThat(TestCluster.rows("SELECT count(*) FROM seen")).containsExactly("200");
    assertThat(SPARK.table("made").collectAsList())
        .isEqualTo(read("views").option("count", 9).load().collectAsList());
    SPARK.sql("DROP TABLE made");
    SPARK.sql("DROP VIEW seen");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "views | cuont | 5 | no option 'cuont'; did you mean 'count'",
        "views | count | many | the option count: 'many' is not a count",
        "views | seed | 1 | give the option count or span",
        "views | stream | nope | sends no stream, flow, table or topic 'nope'",
        "views | partitions | 0 | the option partitions: it must be from 1",
        "shop | count | 5 | the events go to several topics",
        "veiws | count | 5 | did you mean 'views'"
      })
  void mistakesAreNamed(String template, String option, String value, String message) {
    assertThatThrownBy(() -> read(template).option(option, value).load().count())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aStreamGoesOnFromItsCheckpoint(@TempDir Path checkpoint) throws Exception {
    List<String> seen = new ArrayList<>();
    Map<String, String> options =
        new HashMap<>(Map.of("template", "cdc", "envelope", "true", "maxEventsPerTrigger", "400"));

    options.putAll(Map.of("count", "700", "partitions", "2"));
    assertThat(drain(options, checkpoint, seen)).isGreaterThan(1);
    options.putAll(Map.of("count", "1000", "partitions", "3"));
    drain(options, checkpoint, seen);

    assertThat(seen)
        .containsExactlyInAnyOrderElementsOf(
            Template.example("cdc").run().count(1000).events().map(Event::value).toList());
    options.put("seed", "1");
    assertThatThrownBy(() -> drain(options, checkpoint, seen))
        .hasMessageContaining("was made with another template, seed, rate or stream");
  }

  /** The files are those that an earlier build left after 41 events, less Spark's own settings. */
  @Test
  void aStoredCheckpointKeepsItsMeaning(@TempDir Path checkpoint) throws Exception {
    String yaml =
        "{streams: {s: {value: 's${index}'}}, flows: {f: {steps: {a: {value: 'f${index}', next: [{to: b, after: 1s}]}, b: {value: 'g${index}'}}}}}";
    Map<String, String> files =
        Map.of(
            "offsets/0",
                "v1\n{\"batchWatermarkMs\":0,\"batchTimestampMs\":0}\n[1577836804142857, 1, 11, 0]",
            "commits/0", "v1\n{\"nextBatchWatermarkMs\":0}",
            "sources/0/spate.json",
                """
  {"version": 1, "start": "2020-01-01T00:00:00Z",
   "template": "491d5b465a12a902255dafe8eaece6e9a54a344f46edb405f83a62be9f1e66e3"}
  """);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(checkpoint.resolve(file.getKey()).getParent());
      Files.writeString(checkpoint.resolve(file.getKey()), file.getValue());
    }
    List<String> seen = new ArrayList<>();

    drain(
        Map.of("yaml", yaml, "rate", "7/s", "seed", "3", "count", "60", "envelope", "true"),
        checkpoint,
        seen);

    assertThat(seen)
        .containsExactlyInAnyOrderElementsOf(
            Template.parse(yaml)
                .atRate("7/s")
                .run()
                .skip(41)
                .count(19)
                .events()
                .map(Event::value)
                .toList());
  }

  @Test
  void aLiveStreamKeepsItsStartAndGivesOnlyWhatIsDue(@TempDir Path checkpoint) throws Exception {
    List<String> seen = new ArrayList<>();
    Map<String, String> options =
        Map.of("yaml", "streams: {s: {value: '${index}'}}", "rate", "100", "start", "-1s");
    long begun = System.nanoTime();

    drain(options, checkpoint, seen);
    int first = seen.size();
    // The stream moves on only every 100 ms, which two quick runs can both fall within.
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .until(() -> drain(options, checkpoint, seen) > 0 && seen.size() > first);

    assertThat(first).isGreaterThanOrEqualTo(90);
    assertThat(seen)
        .hasSizeBetween(first + 1, 102 + (int) ((System.nanoTime() - begun) / 10_000_000))
        .isEqualTo(IntStream.range(0, seen.size()).mapToObj(Integer::toString).toList());
  }

  /** Returns the number of micro-batches. */
  private static int drain(Map<String, String> options, Path checkpoint, List<String> seen)
      throws Exception {
    VoidFunction2<Dataset<String>, Long> each = (rows, batch) -> seen.addAll(rows.collectAsList());
    StreamingQuery query =
        SPARK
            .readStream()
            .format("spate")
            .options(options)
            .load()
            .selectExpr("CAST(value AS STRING)")
            .as(Encoders.STRING())
            .writeStream()
            .foreachBatch(each)
            .option("checkpointLocation", checkpoint.toString())
            .trigger(Trigger.AvailableNow())
            .start();
    query.awaitTermination();
    return query.recentProgress().length;
  }
}
