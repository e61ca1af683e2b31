package dev.spate.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.spate.kafka.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
class ReadingTest extends Scene {
  private static final String TWO_VIEWS =
      "topics:\n  $V: SELECT * FROM $T WHERE r >= 4\n  $W: SELECT r AS low FROM $T WHERE r < 4";

  @Test
  void keepsPartitionsOffsetsKeysTimesAndHeadersUnderEveryCodec() {
    createSource(5, Map.of());
    List<String> codecs = List.of("none", "gzip", "snappy", "lz4", "zstd");
    List<String> expected = new ArrayList<>();
    for (int partition = 0; partition < codecs.size(); partition++) {
      String codec = codecs.get(partition);
      try (var producer = producer(cluster().address(), "compression.type", codec)) {
        for (int i = 0; i < 300; i++) {
          List<Header> headers = List.of(new RecordHeader("h", codec.getBytes(UTF_8)));
          String value = "{\"secret\":1,\"r\":" + i % 6 + ".50}";
          producer.send(
              new ProducerRecord<>(source, partition, 9000L - i, "k" + i, value, headers));
          if (i % 6 >= 4) {
            expected.add(
                List.of(partition, i, 9000 - i, "k" + i, codec, "{\"r\":" + i % 6 + ".50}")
                    .toString());
          }
        }
      }
    }
    serve("topics:\n  $V: SELECT r FROM $T WHERE r >= 4\nhide: [$T]");

    assertThat(readAll(consumer(), view))
        .map(
            each -> {
              String header = new String(each.headers().lastHeader("h").value(), UTF_8);
              return List.of(
                      each.partition(),
                      each.offset(),
                      each.timestamp(),
                      each.key(),
                      header,
                      each.value())
                  .toString();
            })
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void readCommittedSeesOnlyWhatWasCommitted() {
    createSource(1, Map.of());
    var producer = producer(cluster().address(), "transactional.id", source);
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(source, rated(5)));
    producer.flush();
    producer.abortTransaction();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(source, rated(1)));
    producer.send(new ProducerRecord<>(source, rated(4)));
    producer.commitTransaction();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(source, rated(6)));
    producer.flush();
    serveGood();

    assertThat(placed(readAll(consumer("isolation.level", "read_committed"), view)))
        .containsExactly("3={\"r\":4}");
    assertThat(offsets(readAll(consumer(), view))).containsExactly(0L, 3L, 5L);
  }

  @Test
  void passesALongRunOfFilteredRecordsAndReachesTheEnd() {
    sourceOf(
        IntStream.range(0, 30_000)
            .mapToObj(i -> rated(i == 15_000 ? 5 : 1))
            .toArray(String[]::new));
    serveGood();
    var consumer = consumer("max.partition.fetch.bytes", "1024");

    assertThat(offsets(readAll(consumer, view))).containsExactly(15_000L);
    assertThat(consumer.position(new TopicPartition(view, 0))).isEqualTo(30_000);
  }

  @Test
  void cutsABatchThatOutgrowsTheReplyAndLosesNothing() {
    createSource(1, Map.of());
    try (var producer =
        producer(
            cluster().address(),
            "compression.type",
            "zstd",
            "batch.size",
            "900000",
            "linger.ms",
            "5000")) {
      for (int i = 0; i < 900; i++) {
        producer.send(
            new ProducerRecord<>(
                source, "{\"r\":" + (i % 3 + 3) + ",\"s\":\"" + "x".repeat(500) + "\"}"));
      }
    }
    serveGood();

    assertThat(offsets(readAll(consumer("fetch.max.bytes", "20000"), view)))
        .isEqualTo(LongStream.range(0, 900).filter(i -> i % 3 > 0).boxed().toList());
  }

  @Test
  void seeksByOffsetAndByTime() {
    createSource(1, Map.of());
    try (var producer = producer(cluster().address())) {
      for (int i = 0; i < 10; i++) {
        producer.send(new ProducerRecord<>(source, 0, 1000L * i, "k", rated(i % 2 * 5)));
      }
    }
    serve(TWO_VIEWS);
    TopicPartition good = new TopicPartition(view, 0);
    TopicPartition low = new TopicPartition(other, 0);
    var consumer = consumer();
    consumer.assign(List.of(good));
    consumer.seek(good, 6);

    assertThat(offsets(readToEnd(consumer))).containsExactly(7L, 9L);
    var found = consumer.offsetsForTimes(Map.of(good, 2500L, low, 7500L));
    assertThat(List.of(found.get(good).offset(), found.get(low).offset())).containsExactly(3L, 8L);
  }

  @Test
  void oneConsumerReadsTwoViewsAndTheirSourceEachAtItsOwnOffset() {
    sourceOf(rated(5), rated(1), rated(4), rated(2));
    serve(TWO_VIEWS);
    var consumer = consumer();
    consumer.assign(Stream.of(view, other, source).map(t -> new TopicPartition(t, 0)).toList());
    consumer.seek(new TopicPartition(other, 0), 2);
    consumer.seek(new TopicPartition(source, 0), 3);
    List<ConsumerRecord<String, String>> records = readToEnd(consumer);
    send(rated(3));
    records.addAll(readToEnd(consumer));

    assertThat(records)
        .map(record -> record.topic().replace(source, "t") + record.offset())
        .containsExactlyInAnyOrder("t_v0", "t_v2", "t_w3", "t_w4", "t3", "t4");
  }

  @Test
  void aGroupCommitsForEachViewAndRebalances() throws Exception {
    createSource(2, Map.of());
    send(rated(5), rated(1), rated(4));
    serve(TWO_VIEWS + "\nhide: [$T]");
    String[] member = {"group.id", source, "heartbeat.interval.ms", "100"};
    var first = consumer(member);
    first.subscribe(List.of(view, other));
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    pollUntil(first, records, () -> records.size() == 3);
    TopicPartition good = new TopicPartition(view, 0);
    TopicPartition low = new TopicPartition(other, 0);
    var commits = Map.of(good, new OffsetAndMetadata(1), low, new OffsetAndMetadata(3));
    first.commitSync(commits);
    assertThat(
            admin(gateway.address())
                .listConsumerGroupOffsets(source)
                .partitionsToOffsetAndMetadata()
                .get())
        .isEqualTo(commits);

    var second = consumer(member);
    second.subscribe(List.of(view, other));
    pollUntil(
        first,
        records,
        () -> {
          second.poll(Duration.ofMillis(20));
          return first.assignment().size() == 2 && second.assignment().size() == 2;
        });
    second.close();
    pollUntil(first, records, () -> first.assignment().size() == 4);
    assertThat(first.committed(Set.of(good)).get(good).offset()).isEqualTo(1);
  }

  @Test
  void commitsOnPartitionsThatTheSourceGains() {
    sourceOf(rated(5));
    serveGood();
    try (Topics topics = Topics.open(cluster())) {
      topics.grow(source, 3);
    }
    var consumer = consumer("group.id", source);
    TopicPartition last = new TopicPartition(view, 2);
    consumer.commitSync(Map.of(last, new OffsetAndMetadata(0)));

    assertThat(consumer.partitionsFor(view)).hasSize(3);
    assertThat(consumer.committed(Set.of(last)).get(last).offset()).isZero();
  }

  @Test
  void readsACompactedSourceWithItsTombstonesAndBrokerTimes() {
    createSource(
        1,
        Map.of(
            "cleanup.policy", "compact",
            "segment.ms", "10",
            "min.cleanable.dirty.ratio", "0.01",
            "message.timestamp.type", "LogAppendTime"));
    var producer = producer(cluster().address(), "linger.ms", "1000");
    List<String> keys = List.of("a", "b", "c", "a", "b", "d");
    List<String> values = Arrays.asList(rated(5), rated(5), rated(4), null, rated(1), rated(5));
    for (int i = 0; i < keys.size(); i++) {
      producer.send(new ProducerRecord<>(source, keys.get(i), values.get(i)));
    }
    producer.flush();
    producer.send(new ProducerRecord<>(source, "d", rated(2)));
    producer.flush();
    var direct = consumer(settings(cluster().address()));
    List<ConsumerRecord<String, String>> stored = new ArrayList<>();
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .until(
            () -> {
              producer.send(new ProducerRecord<>(source, "filler", rated(0)));
              producer.flush();
              direct.unsubscribe();
              stored.clear();
              stored.addAll(readAll(direct, source));
              return !offsets(stored).contains(5L);
            });
    serveGood();
    List<ConsumerRecord<String, String>> records = readAll(consumer(), view);

    assertThat(placed(records)).startsWith("2={\"r\":4}", "3=null", "4=null", "6=null");
    assertThat(records.get(0).timestampType()).isEqualTo(TimestampType.LOG_APPEND_TIME);
    assertThat(records.get(0).timestamp()).isEqualTo(stored.get(0).timestamp());
  }

  @Test
  void takesTheSchemaOfAnEmptySourceFromItsFirstRecords() {
    createSource(1, Map.of());
    serveGood();
    var consumer = consumer();
    assertThat(readAll(consumer, view)).isEmpty();
    send(rated(5), rated(1));

    assertThat(placed(readToEnd(consumer))).containsExactly("0={\"r\":5}");
    assertThat(notices).singleElement().asString().contains("waits for the first record");
  }
}
