package dev.spate.analytics;

import static dev.spate.analytics.TestCluster.NOTICES;
import static dev.spate.analytics.TestCluster.SQL;
import static dev.spate.analytics.TestCluster.json;
import static dev.spate.analytics.TestCluster.send;
import static dev.spate.analytics.TestCluster.settings;
import static dev.spate.analytics.TestCluster.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What followed queries compute. */
class StreamingTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private static String at(int id, String time) {
    return json("{'id':" + id + ",'ts':'2025-01-01T" + time + "Z'}");
  }

  @Test
  void anAggregateIsALiveTableOrItsChanges() {
    String t = topic(json("{'c':'b','r':4}"), json("{'c':'a','r':1}"));
    String sql = "SELECT c, avg(r) FROM " + t + " GROUP BY c";
    try (Followed table = Followed.table(SQL, sql);
        Followed changes = Followed.csv(SQL, sql);
        Followed top = Followed.table(SQL, sql + " ORDER BY 2 DESC LIMIT 1");
        Followed sorted =
            Followed.table(SQL, "SELECT c FROM " + t + " GROUP BY c ORDER BY -avg(r)")) {
      assertThat(table.liveRows()).containsExactly("a,1.0", "b,4.0");
      assertThat(changes.lines()).containsExactlyInAnyOrder("a,1.0", "b,4.0");
      assertThat(top.liveRows()).containsExactly("b,4.0");
      assertThat(sorted.liveRows()).containsExactly("b", "a");
      send(t, json("{'c':'a','r':9}"));
      assertThat(table.liveRows()).containsExactly("a,5.0", "b,4.0");
      assertThat(changes.lines()).hasSize(3).endsWith("a,5.0");
      assertThat(top.liveRows()).containsExactly("a,5.0");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HAVING sum(v) > 0            | a,45,false a,,true
          HAVING sum(v) > 0 ORDER BY 2 | a,45,false a,,true
          ORDER BY 2 DESC LIMIT 1      | a,45 b,-1
          HAVING c = 'a'               | a,45 a,-955
          """)
  void aRowThatLeavesTheResultIsPrintedAsDeleted(String clause, String lines) {
    String t = topic(json("{'c':'a','v':45}"), json("{'c':'b','v':-1}"));
    try (Followed changes =
        Followed.csv(SQL, "SELECT c, sum(v) FROM " + t + " GROUP BY c " + clause)) {
      changes.lines();
      send(t, json("{'c':'a','v':-1000}"));
      assertThat(changes.lines()).containsExactly(lines.split(" "));
    }
  }

  @Test
  void aTumblingWindowClosesAndLateRowsAreReported() {
    String t = topic(at(1, "10:00:10"), at(2, "10:00:50"), at(3, "10:01:30"));
    String sql =
        "SELECT minute(window.start), count(*) FROM " + t + " GROUP BY window(ts, '1 minute')";
    try (SqlSession session = settings().watermark(t, "ts", MINUTE).open();
        Followed windows = Followed.csv(session, sql)) {
      assertThat(windows.lines()).isEmpty();
      send(t, at(4, "10:02:05"));
      assertThat(windows.lines()).containsExactly("0,2");
      send(t, at(5, "10:00:20"));
      assertThat(windows.lines()).containsExactly("0,2");
    }
    assertThat(NOTICES)
        .anyMatch(n -> n.startsWith("at least 1 row came too late for the watermark"));
  }

  @Test
  void slidingAndSessionWindows() {
    String t = topic(at(1, "10:00:10"), at(1, "10:01:05"), at(1, "10:03:30"), at(2, "11:00:00"));
    String from = ", count(*) FROM " + t + " GROUP BY ";
    try (SqlSession session = settings().watermark(t, "ts", MINUTE).open();
        Followed sliding =
            Followed.csv(
                session,
                "SELECT minute(window.end)" + from + "window(ts, '2 minutes', '1 minute')");
        Followed sessions =
            Followed.csv(session, "SELECT id" + from + "id, session_window(ts, '1 minute')")) {
      assertThat(sliding.lines()).containsExactlyInAnyOrder("1,1", "2,2", "3,1", "4,1", "5,1");
      assertThat(sessions.lines()).containsExactlyInAnyOrder("1,2", "1,1");
    }
  }

  @Test
  void aViewTakesAWatermarkOnAComputedTime() {
    String t = topic(json("{'ms':1000}"), json("{'ms':2000}"), json("{'ms':500000}"));
    try (SqlSession session = settings().watermark("timed", "ts", MINUTE).open()) {
      session.collect("CREATE VIEW timed AS SELECT timestamp_millis(ms) ts FROM " + t);
      try (Followed windows =
          Followed.csv(session, "SELECT count(*) FROM timed GROUP BY window(ts, '1 minute')")) {
        assertThat(windows.lines()).containsExactly("2");
      }
    }
    try (SqlSession session = settings().watermark(t, "ms", MINUTE).open()) {
      assertThatThrownBy(() -> Followed.csv(session, "SELECT * FROM " + t))
          .hasMessageContainingAll("needs a TIMESTAMP", "timestamp_millis");
    }
  }

  @Test
  void dedupesByColumnsThatTheQueryDoesNotSelect() {
    String t = topic(at(1, "10:00:00"), at(1, "10:00:01"), at(2, "10:00:02"));
    try (SqlSession session = settings().dedupe(t, "id").watermark(t, "ts", MINUTE).open();
        Followed count = Followed.table(session, "SELECT count(*) FROM " + t)) {
      assertThat(count.liveRows()).containsExactly("2");
      send(t, at(2, "10:00:03"), at(3, "10:00:04"));
      assertThat(count.liveRows()).containsExactly("3");
    }
  }

  @Test
  void distinctKeepsARowAtTheNewestTime() {
    String t = topic(at(1, "10:00:00"));
    assertThatThrownBy(() -> settings().watermark(t, "ts", Duration.ZERO))
        .isInstanceOf(BadInputException.class);
    try (SqlSession session = settings().watermark(t, "ts", Duration.ofMillis(1)).open();
        Followed distinct = Followed.csv(session, "SELECT DISTINCT id, ts FROM " + t)) {
      assertThat(distinct.lines()).hasSize(1);
      send(t, at(2, "10:00:00"), at(1, "10:00:00"));
      assertThat(distinct.lines())
          .containsExactly("1,2025-01-01T10:00:00Z", "2,2025-01-01T10:00:00Z");
    }
  }

  @Test
  void joinsAFileAndATopicThatIsReadOnce(@TempDir Path directory) throws IOException {
    Path names = Files.writeString(directory.resolve("names.csv"), "id,name\n1,Ann\n2,Bo\n");
    String towns = topic(json("{'id':1,'town':'Oslo'}"), json("{'id':2,'town':'Rome'}"));
    String t = topic(at(1, "10:00:00"));
    String sql =
        "SELECT name, town, count(*) FROM " + t + " JOIN names USING (id) JOIN towns USING (id)";
    try (SqlSession session =
            settings().table("names", names.toString()).table("towns", "kafka:" + towns).open();
        Followed joined = Followed.table(session, sql + " GROUP BY ALL")) {
      assertThat(joined.liveRows()).containsExactly("Ann,Oslo,1");
      send(t, at(2, "10:00:00"), at(1, "10:00:00"));
      assertThat(joined.liveRows()).containsExactly("Ann,Oslo,2", "Bo,Rome,1");
    }
  }

  @Test
  void joinsTwoStreams() {
    String orders = topic(at(1, "10:00:00"), at(2, "10:00:00"));
    String payments = topic(at(1, "10:00:30"));
    String sql =
        String.format(
            "SELECT o.id, p._offset FROM %s o LEFT JOIN %s p"
                + " ON o.id = p.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL 1 MINUTE",
            orders, payments);
    try (SqlSession session =
            settings().watermark(orders, "ts", MINUTE).watermark(payments, "ts", MINUTE).open();
        Followed joined = Followed.csv(session, sql)) {
      assertThat(joined.lines()).containsExactly("1,0");
      send(orders, at(3, "11:00:00"));
      send(payments, at(3, "11:00:01"));
      assertThat(joined.lines()).containsExactlyInAnyOrder("1,0", "2,", "3,1");
    }
  }

  @Test
  void aBackgroundResultIsATable() {
    String t = topic("a", "b");
    String sql = "WITH w AS (SELECT value FROM " + t + ") SELECT count(*) n FROM w";
    try (FollowedQuery query = SQL.followInto("kept", sql, new FollowOptions())) {
      assertThat(TestCluster.rows("SELECT n FROM kept")).containsExactly("2");
      send(t, "c");
      query.catchUp();
    }
    assertThat(TestCluster.rows("SELECT n FROM kept")).containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM @ ORDER BY id                                  | ORDER BY works on an aggregate
          SELECT count(DISTINCT id) FROM @                             | approx_count_distinct
          SELECT row_number() OVER (ORDER BY id) FROM @                | max_by
          SELECT max(n) FROM (SELECT count(*) n FROM @ GROUP BY id)    | --watermark
          SELECT count(*) FROM @ a JOIN @ b USING (id)                 | --table NAME=kafka:TOPIC
          SELECT * FROM @ a LEFT JOIN @ b USING (id)                   | --watermark
          SELECT * FROM @ WHERE id IN (SELECT id FROM @)               | write a JOIN
          SELECT id FROM @ INTERSECT SELECT id FROM @                  | run once
          SELECT 1                                                     | reads no topic
          """)
  void saysWhatWouldWork(String sql, String advice) {
    String t = topic(at(1, "10:00:00"));
    assertThatThrownBy(() -> Followed.csv(SQL, sql.replace("@", t)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(advice);
  }
}
