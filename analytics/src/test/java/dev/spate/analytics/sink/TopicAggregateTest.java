package dev.spate.analytics.sink;

import static dev.spate.analytics.TestCluster.SQL;
import static dev.spate.analytics.TestCluster.emptyTopic;
import static dev.spate.analytics.TestCluster.json;
import static dev.spate.analytics.TestCluster.send;
import static dev.spate.analytics.TestCluster.topic;
import static dev.spate.analytics.sink.Runs.once;
import static dev.spate.analytics.sink.Runs.refused;
import static dev.spate.analytics.sink.Runs.resume;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.FollowedQuery;
import dev.spate.analytics.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the reader of a topic makes of an aggregate that is written to it. */
class TopicAggregateTest {
  private final String dest = emptyTopic(4, Map.of("cleanup.policy", "compact"));
  private final Output output = Output.to("kafka:" + dest);
  @TempDir Path checkpoint;

  private static String record(Object key, int value) {
    return json("{'k':" + key + ",'v':" + value + "}");
  }

  /** By key, its values in order, as a plain consumer gets them. */
  private Map<String, List<String>> histories() {
    Map<String, List<String>> histories = new TreeMap<>();
    try (KafkaConsumer<byte[], byte[]> consumer = TestCluster.CONNECTION.consumer()) {
      List<TopicPartition> all =
          IntStream.range(0, 4).mapToObj(i -> new TopicPartition(dest, i)).toList();
      consumer.assign(all);
      consumer.seekToBeginning(all);
      Map<TopicPartition, Long> ends = new HashMap<>();
      TestCluster.TOPICS
          .describe(dest)
          .partitions()
          .forEach(each -> ends.put(all.get(each.number()), each.uncommittedEnd()));
      while (all.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(50))) {
          histories
              .computeIfAbsent(new String(record.key(), UTF_8), key -> new ArrayList<>())
              .add(
                  record.value() == null
                      ? "tombstone"
                      : new String(record.value(), UTF_8).replace('"', '\''));
        }
      }
    }
    return histories;
  }

  @Test
  void eachGroupEndsOnItsTotal() {
    List<String> round =
        IntStream.range(0, 300).mapToObj(k -> record(k == 0 ? null : k, 1)).toList();
    String t = topic(Collections.nCopies(3, round).stream().flatMap(List::stream).toList());
    FollowOptions follow = new FollowOptions().untilCaughtUp().maxRecordsPerBatch(300);

    SQL.follow("SELECT sum(v) s FROM " + t + " GROUP BY k", output.open(SQL), follow).await();

    assertThat(histories())
        .hasSize(300)
        .containsKeys("\\N", "299")
        .allSatisfy(
            (key, values) -> assertThat(values).containsExactly("{'s':1}", "{'s':2}", "{'s':3}"));
  }

  @Test
  void severalGroupingColumnsOrNoneMakeAnObject() {
    String t = topic(record(1, 5));

    once(
        "WITH a AS (SELECT k, v % 2 AS odd, count(*) n FROM "
            + t
            + " GROUP BY 1, 2) SELECT n FROM a ORDER BY k",
        output);
    once("SELECT count(*) n FROM " + t, output);
    once("SELECT 'mine' AS _key FROM " + t + " GROUP BY k", output);

    assertThat(histories()).containsOnlyKeys(json("{'k':1,'odd':1}"), "{}", "mine");
  }

  @Test
  void aGroupThatLeavesTheResultGetsOneTombstone() {
    String t = topic(record(1, 45), record(2, 0));
    String sql = "SELECT k, 90 DIV sum(v) AS r FROM " + t + " GROUP BY k HAVING sum(v) > 0";
    try (FollowedQuery query = Runs.start(SQL, sql, output, checkpoint, new FollowOptions())) {
      for (int value : List.of(-45, -1, 10)) {
        query.catchUp();
        send(t, record(1, value));
      }
      query.catchUp();
    }
    send(t, record(1, -1000));
    resume(sql, output, checkpoint);

    assertThat(histories())
        .containsExactly(
            Map.entry("1", List.of("{'k':1,'r':2}", "tombstone", "{'k':1,'r':10}", "tombstone")));
  }

  @Test
  void nothingIsComputedForAGroupThatHasLeft() {
    String t = topic(record(1, 45));
    String sums = "(SELECT k, sum(v) s FROM " + t + " GROUP BY k HAVING s > 0)";
    String sql = "SELECT * FROM (SELECT 90 DIV s AS r FROM " + sums + ") WHERE r > 1";

    resume(sql, output, checkpoint);
    send(t, record(1, -45));
    resume(sql, output, checkpoint);

    assertThat(histories()).containsExactly(Map.entry("1", List.of("{'r':2}", "tombstone")));
  }

  @Test
  void severalRowsOfOneGroupNeedKeysOfTheirOwn(@TempDir Path second) {
    String sums = "(SELECT k, sum(v) s FROM " + topic(record(1, 5)) + " GROUP BY k)";
    String from = " FROM " + sums + " JOIN range(3) ON id >= k";

    refused(() -> resume("SELECT s" + from, Output.to("kafka:" + topic()), second), "several rows");
    resume("SELECT s, id AS _key" + from, output, checkpoint);

    assertThat(histories()).containsOnlyKeys("1", "2");
  }

  @Test
  void aLookupKeepsTheKeyAndWhatCannotBeRetractedIsRefused() {
    String t = topic(record(1, 5));
    String sums = "(SELECT k, sum(v) s FROM " + t + " GROUP BY k)";

    refused(
        () -> resume("SELECT * FROM " + sums + " JOIN range(9) ON id = s", output, checkpoint),
        "could not be deleted");
    refused(() -> resume(sums + " UNION ALL " + sums, output, checkpoint), "select a _key");
    resume(
        "SELECT id, s FROM range(9) JOIN " + sums + " ON id = k WHERE s > id", output, checkpoint);

    assertThat(histories()).containsExactly(Map.entry("1", List.of("{'id':1,'s':5}")));
  }
}
