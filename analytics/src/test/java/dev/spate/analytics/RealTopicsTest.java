package dev.spate.analytics;

import static dev.spate.analytics.TestCluster.CONNECTION;
import static dev.spate.analytics.TestCluster.NOTICES;
import static dev.spate.analytics.TestCluster.PRODUCER;
import static dev.spate.analytics.TestCluster.SQL;
import static dev.spate.analytics.TestCluster.bytes;
import static dev.spate.analytics.TestCluster.emptyTopic;
import static dev.spate.analytics.TestCluster.json;
import static dev.spate.analytics.TestCluster.print;
import static dev.spate.analytics.TestCluster.producer;
import static dev.spate.analytics.TestCluster.rows;
import static dev.spate.analytics.TestCluster.send;
import static dev.spate.analytics.TestCluster.sendRecords;
import static dev.spate.analytics.TestCluster.topic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.analytics.print.Format;
import dev.spate.kafka.From;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Topics as they really are. */
class RealTopicsTest {
  @Test
  void empty() {
    String t = topic();
    assertThat(rows("SELECT count(*) FROM " + t)).containsExactly("0");
    assertThatThrownBy(() -> rows("SELECT a FROM " + t))
        .hasMessageContainingAll("empty", "--schema");
    send(t, json("{'a':1}"));
    assertThat(rows("SELECT a FROM " + t)).containsExactly("1");
  }

  @Test
  void plainTextWithSomeJson() {
    String t = topic("hello", json("{'a':1}"), "", null, "42");
    assertThat(SQL.collect("SELECT upper(value) FROM " + t))
        .extracting(row -> row.get(0))
        .containsExactly("HELLO", "{\"A\":1}", "", "42");
  }

  @Test
  void compactedWithTombstones() {
    String t =
        emptyTopic(
            1,
            Map.of(
                "cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
    for (String pair : List.of("a1", "a2", "b3", "b", "c4", "d5")) {
      byte[] value = pair.length() == 1 ? null : bytes("{\"v\":" + pair.charAt(1) + "}");
      sendRecords(PRODUCER, List.of(new ProducerRecord<>(t, bytes(pair.substring(0, 1)), value)));
    }
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                assertThat(rows("SELECT _key, v FROM " + t)).containsExactly("a,2", "c,4", "d,5"));
  }

  @Test
  void transactional() {
    String t = topic();
    try (KafkaProducer<byte[], byte[]> producer =
        producer(CONNECTION, Map.of("transactional.id", t))) {
      producer.initTransactions();
      producer.beginTransaction();
      send(producer, t, Collections.nCopies(1200, json("{'a':'aborted'}")));
      producer.abortTransaction();
      producer.beginTransaction();
      send(producer, t, List.of(json("{'a':1}")));
      producer.commitTransaction();
      producer.beginTransaction();
      send(producer, t, Collections.nCopies(1200, json("{'a':'aborted'}")));
      producer.abortTransaction();
      producer.beginTransaction();
      send(producer, t, List.of(json("{'a':2}")));
      assertThat(rows("SELECT a + 1, _offset FROM " + t)).containsExactly("2,1201");
      assertThat(NOTICES)
          .anyMatch(n -> n.contains("open transaction") && n.contains("'" + t + "'"));
      producer.abortTransaction();
    }
  }

  @Test
  void compressedByEveryCodec() {
    String t = topic();
    for (String codec : List.of("gzip", "snappy", "lz4", "zstd")) {
      try (KafkaProducer<byte[], byte[]> producer =
          producer(CONNECTION, Map.of("compression.type", codec))) {
        send(producer, t, Collections.nCopies(100, json("{'codec':'" + codec + "'}")));
      }
    }
    assertThat(rows("SELECT codec, count(*) FROM " + t + " GROUP BY 1 ORDER BY 1"))
        .containsExactly("gzip,100", "lz4,100", "snappy,100", "zstd,100");
  }

  @Test
  void metadataIsThereWhenNamed() {
    String t = emptyTopic(2, Map.of("retention.ms", "-1"));
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(t, 1, 1500L, new byte[] {'k', (byte) 0xff}, bytes("{ }"));
    record.headers().add("h", bytes("1")).add("h", null);
    sendRecords(PRODUCER, List.of(record));
    assertThat(
            print(
                SQL,
                Format.JSONL,
                "SELECT *, _key, hex(_key) h, _value, _topic, _partition, _offset, _timestamp,"
                    + " _timestamp_type, _headers FROM "
                    + t))
        .isEqualToIgnoringNewLines(
            json(
                "{'_key':'k\\\\xff','h':'6BFF','_value':'{ }','_topic':'"
                    + t
                    + "','_partition':1,'_offset':0,'_timestamp':'1970-01-01T00:00:01.5Z',"
                    + "'_timestamp_type':'CreateTime',"
                    + "'_headers':[{'key':'h','value':'1'},{'key':'h','value':null}]}"));
    assertThat(rows("SELECT _headers.key[0] FROM " + t)).containsExactly("h");
  }

  @Test
  void awkwardKeysAndBigIds() {
    String t =
        topic(
            json(
                """
                {\r
                  'id': 9007199254740993,
                  'ID': 18446744073709551615,
                  'http.method': 'GET', 'first name': 'Zoë', '_key': 'own'
                }
                """));
    assertThat(rows("SELECT id, ID, `http.method`, `first name`, _key FROM " + t))
        .containsExactly("9007199254740993,18446744073709551615,GET,Zoë,own");
    assertThat(rows("SELECT A FROM " + topic(json("{'a':1}")))).containsExactly("1");
    assertThat(rows("SELECT sum(ID) FROM " + OneOffQueryTest.buried(1500, "{'id':1}", "{'ID':5}")))
        .containsExactly("5");
  }

  @Test
  void aDottedNameNeedsNoBackticks() {
    TestCluster.TOPICS.create("shop.orders", 1);
    send("shop.orders", json("{'a':1}"));
    assertThat(rows("SELECT a FROM shop.orders")).containsExactly("1");
  }

  /** A broken record stands wherever the query has no need to read. */
  @Test
  void readsOnlyTheRangeThatAFilterOrALimitNeeds() {
    String t = emptyTopic(2, Map.of("retention.ms", "-1"));
    sendRecords(
        PRODUCER,
        IntStream.range(0, 20)
            .mapToObj(
                i -> {
                  boolean broken = i == 2 || i == 9 || i == 12;
                  byte[] value = bytes(broken ? "{" : "{\"i\":" + i + "}");
                  return new ProducerRecord<byte[], byte[]>(t, i / 10, i * 1000L, null, value);
                })
            .toList());
    String select = "SELECT i FROM " + t;
    assertThatThrownBy(() -> rows(select)).hasMessageContaining("not a JSON object");
    assertThat(rows(select + " LIMIT 2")).containsExactly("0", "1");
    assertThat(rows(select + " WHERE _offset < 2")).containsExactly("0", "1", "10", "11");
    assertThat(rows(select + " WHERE _offset IN (3, 5)")).containsExactly("3", "5", "13", "15");
    assertThat(rows(select + " WHERE _partition = 1 AND _offset > 7")).containsExactly("18", "19");
    assertThat(rows(select + " WHERE _partition <> 0 AND _offset >= 9")).containsExactly("19");
    assertThat(
            rows(
                select
                    + " WHERE _partition = 0 AND _offset = 8 OR _partition > 0 AND _offset <= 0"))
        .containsExactly("8", "10");
    assertThat(rows(select + " WHERE _timestamp > '1970-01-01 00:00:17'"))
        .containsExactly("18", "19");
    assertThat(rows(select + " WHERE _offset > 9223372036854775807")).isEmpty();
    try (SqlSession sql = TestCluster.settings().from(new From(Instant.ofEpochSecond(19))).open()) {
      assertThat(rows(sql, select)).containsExactly("19");
    }
  }
}
