package dev.spate.broker;

import static dev.spate.broker.Records.read;
import static dev.spate.broker.Records.shared;
import static dev.spate.broker.Records.text;
import static dev.spate.broker.Records.topic;
import static dev.spate.broker.Records.values;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.generator.Event;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Sink;
import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Delivery;
import dev.spate.kafka.From;
import dev.spate.kafka.KafkaSink;
import dev.spate.kafka.TopicReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class KafkaSinkTest {
  @Test
  void createsTheTopicAndKeepsEachKeyInOrderWhereJavaWouldPutIt() {
    Template template =
        Template.parse(
            """
            streams:
              keyed:
                partitions: 3
                key: ${int(1, 20)}
                value:
                  n: ${index}
            """);
    KafkaSink sink = send(shared(), template, 150_000);

    List<ConsumerRecord<byte[], byte[]>> records = read(shared(), "keyed");
    assertThat(sink.delivered()).isEqualTo(150_000);
    assertThat(records)
        .allMatch(r -> r.partition() == Utils.toPositive(Utils.murmur2(r.key())) % 3);
    assertThat(
            records.stream()
                .collect(groupingBy(r -> text(r.key()), mapping(r -> text(r.value()), toList()))))
        .isEqualTo(
            template
                .events()
                .limit(150_000)
                .collect(groupingBy(Event::key, mapping(Event::value, toList()))));
  }

  @Test
  void sendsHeadersAndATimestampOnlyIfTheTemplateSetsOne() {
    long before = System.currentTimeMillis();
    send(
        shared(),
        Template.parse(
            """
            streams:
              dated:
                timestamp: ${time}
                headers:
                  trace: é${index}
                value: a
              undated:
                value: b
            """),
        2);
    ConsumerRecord<byte[], byte[]> dated = read(shared(), "dated").get(0);
    assertThat(Instant.ofEpochMilli(dated.timestamp())).isEqualTo("2025-01-01T00:00:00Z");
    assertThat(text(dated.headers().lastHeader("trace").value())).isEqualTo("é0");
    assertThat(read(shared(), "undated").get(0).timestamp()).isGreaterThanOrEqualTo(before);
  }

  private static Template stamped(String topic, String timestamp) {
    return Template.parse(
        "streams: {%s: {key: k, value: a, timestamp: '${%s}'}}".formatted(topic, timestamp));
  }

  @Test
  void aTimestampThatTheTopicWouldDeleteOrRejectIsNotSent() {
    for (String setting : List.of("retention.ms", "message.timestamp.before.max.ms")) {
      String topic = topic(1, Map.of(setting, "604800000"));

      assertThatThrownBy(() -> send(shared(), stamped(topic, "time"), 5))
          .hasMessageContainingAll("2025-01-01T00:00:00Z", setting + "=604800000")
          .hasMessageEndingWith("0 records were acknowledged");
      assertThat(read(shared(), topic)).isEmpty();
    }
  }

  @Test
  void anOldTimestampIsSentWhereItWouldBeKept() {
    String week = "604800000";
    for (Map<String, String> settings :
        List.of(
            Map.of("retention.ms", week, "cleanup.policy", "compact"),
            Map.of("retention.ms", week, "message.timestamp.type", "LogAppendTime"))) {
      assertThat(send(shared(), stamped(topic(1, settings), "time"), 5).delivered()).isEqualTo(5);
    }
    Template straggler =
        stamped(topic(1, Map.of("retention.ms", week)), "if(index == 3, time - 30d, time)");
    assertThat(
            send(shared(), straggler.startingAt(Instant.now().truncatedTo(ChronoUnit.MILLIS)), 5)
                .delivered())
        .isEqualTo(5);
  }

  @Test
  void aProducerWhoseThreadDiesDoesNotEndWell() {
    Template template = stream(topic(1, Map.of()), "n${index}");
    KafkaSink sink =
        new KafkaSink(
            shared(),
            template.topics(),
            sent -> {
              throw new NoClassDefFoundError("in the callback");
            });

    assertThatThrownBy(() -> template.run().count(10).into(sink))
        .hasMessageContaining("the producer stopped with records unconfirmed");
  }

  @Test
  void aCallbackHearsWhereEachRecordOfARangeWent() {
    String topic = topic(1, Map.of());
    Template template = stream(topic, "n${index}");
    List<Delivery> deliveries = new ArrayList<>();
    template
        .run()
        .skip(10)
        .count(2)
        .into(new KafkaSink(shared(), template.topics(), deliveries::add));
    assertThat(deliveries)
        .containsExactly(
            new Delivery(template.event(10), 0, 0), new Delivery(template.event(11), 0, 1));

    KafkaSink failing =
        new KafkaSink(
            shared(),
            template.topics(),
            delivery -> {
              throw new IllegalStateException("no good");
            });
    assertThatThrownBy(() -> template.run().count(1).into(failing))
        .hasMessageContaining("the callback failed")
        .hasRootCauseMessage("no good");
  }

  @Test
  void batchesStayUnderTheTopicsLimit() {
    String topic = topic(1, Map.of("max.message.bytes", "100000"));
    Template template = stream(topic, "${index} " + "x".repeat(100));
    send(shared().with("linger.ms", "1000"), template, 2000);
    send(shared().with("linger.ms", "1000").with("batch.size", "500000"), template, 2000);
    assertThat(values(shared(), topic)).hasSize(4000);
  }

  @Test
  void aRecordMayBeAsLargeAsItsTopicAllows() {
    String topic = topic(1, Map.of("max.message.bytes", "3000000"));
    assertThat(Records.produce(shared(), topic, "x".repeat(2_000_000))).isOne();
  }

  @Test
  void aRecordAtTheVeryLimitIsNotPushedOverByItsNeighbour() {
    String topic = topic(1, Map.of("max.message.bytes", "2000"));
    // A batch of one record takes 70 bytes beside the value.
    assertThat(Records.produce(shared(), topic, ("x".repeat(1930) + "\na\n").repeat(5)))
        .isEqualTo(10);
    assertThat(
            Records.produce(
                shared().with("compression.type", "gzip"), topic, "x".repeat(9000) + "\na"))
        .isEqualTo(2);
  }

  @Test
  void aRefusedRecordEndsTheRunWithTheCountThatArrived() {
    String topic = topic(1, Map.of("max.message.bytes", "2000"));
    Template template = stream(topic, "${if(index == 1500, '" + "x".repeat(3000) + "', 'small')}");
    assertThatThrownBy(() -> send(shared(), template, 100_000_000))
        .isExactlyInstanceOf(SpateException.class)
        .hasMessageContainingAll("topic '" + topic + "'", "too large", "max.message.bytes")
        .hasMessageEndingWith(". 1,500 records were acknowledged");
    assertThat(values(shared(), topic)).hasSize(1500);

    // The client itself refuses this one, on the calling thread.
    assertThatThrownBy(
            () -> Records.produce(shared(), topic, "a\n" + "x".repeat(2 << 20) + "\nb\n"))
        .hasMessageContaining("too large")
        .hasMessageEndingWith(". 1 record was acknowledged");
  }

  @Test
  void aRunWaitsWhileAHundredThousandRecordsAreUnacknowledged() {
    Template template = stream(topic(1, Map.of()), "a");
    CompletableFuture<Void> gate = new CompletableFuture<>();
    KafkaSink sink = new KafkaSink(shared(), template.topics(), delivery -> gate.join());
    AtomicLong taken = new AtomicLong();
    Sink counting =
        new Sink() {
          @Override
          public void write(EventBatch batch, int from, int to) {
            for (int i = from; i < to; i++) {
              sink.write(batch, i, i + 1);
              taken.incrementAndGet();
            }
          }

          @Override
          public void idle() {}

          @Override
          public long delivered() {
            return sink.delivered();
          }

          @Override
          public void close() {
            sink.close();
          }
        };
    CompletableFuture<?> run =
        CompletableFuture.runAsync(() -> template.run().count(120_000).into(counting));
    await()
        .atMost(Duration.ofSeconds(20))
        .during(Duration.ofMillis(300))
        .until(() -> taken.get() == 100_000 || taken.get() == 100_001);
    gate.complete(null);
    run.join();
    assertThat(sink.delivered()).isEqualTo(120_000);
  }

  @Test
  void aBrokerThatVanishesEndsAWriterAndAReader() throws InterruptedException {
    Broker broker = Broker.start();
    Connection impatient =
        broker
            .connection()
            .with("delivery.timeout.ms", "3000")
            .with("default.api.timeout.ms", "3000");
    Template template = stream("t", "${index}");
    CountDownLatch arrived = new CountDownLatch(1);
    KafkaSink sink = new KafkaSink(impatient, template.topics(), delivery -> arrived.countDown());
    CompletableFuture<?> run =
        CompletableFuture.runAsync(() -> template.run().count(1_000_000_000).into(sink));
    arrived.await();
    TopicReader reader = TopicReader.toEnd(impatient, "t", From.EARLIEST, notice -> {});
    broker.close();

    assertThatThrownBy(() -> values(reader)).hasMessageContaining("the result is incomplete");
    assertThatThrownBy(run::join)
        .cause()
        .hasMessageContainingAll(
            broker.address(), "acknowledged, and those in flight may have arrived");
  }

  private static Template stream(String topic, String value) {
    return Template.parse("streams:\n  " + topic + ":\n    value: " + value + "\n");
  }

  private static KafkaSink send(Connection connection, Template template, long count) {
    KafkaSink sink = new KafkaSink(connection, template.topics());
    template.run().count(count).into(sink);
    return sink;
  }
}
