package dev.spate.bench;

import dev.spate.bench.results.Figure;
import dev.spate.bench.results.FigureTable;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.KafkaSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** View events into Kafka, from the first event to the last acknowledgement. */
final class KafkaSuite {
  private static final int PARTITIONS = 4;
  private static final int KEYS = 1 << 16;

  private interface Records {
    ProducerRecord<byte[], byte[]> make(int index) throws IOException;
  }

  private final Sitting sitting;
  private final Connection broker;
  private final List<byte @Nullable []> keys = new ArrayList<>();
  private final List<byte[]> values = new ArrayList<>();

  private KafkaSuite(Sitting sitting) throws IOException {
    this.sitting = sitting;
    this.broker = sitting.broker();
    MemorySink.forEach(
        Workloads.views(),
        KEYS,
        (key, value) -> {
          keys.add(key);
          values.add(Objects.requireNonNull(value));
        });
    values.sort(Comparator.comparingInt(value -> value.length));
  }

  static List<Figure> run(Sitting sitting) throws IOException {
    KafkaSuite suite = new KafkaSuite(sitting);
    Size size = sitting.size();
    int count = size.pick(5_000_000, 1_000_000, 2000);
    int rounds = size.pick(3, 2, 1);
    sitting.say("sending " + FigureTable.count(count) + " view events to Kafka");
    int warmUp = size.pick(5_000_000, 1_000_000, 10);
    suite.datafaker(warmUp / 4);
    suite.constant(warmUp);
    suite.spate(warmUp);
    Duel duel = Duel.of(rounds, () -> suite.spate(count), () -> suite.constant(count));
    List<Double> datafaker = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      datafaker.add(suite.datafaker(count / 3));
    }
    String title = FigureTable.count(count) + " view events into Kafka";
    Figure.Unit unit = Figure.Unit.EVENTS_PER_SECOND;
    return List.of(
        duel.figure("kafka.produce", title, unit, "constant payload").atLeast(0.85),
        Figure.of("kafka.produce.againstDatafaker", "the same", unit, duel.ours())
            .against("Datafaker, default producer", datafaker)
            .atLeast(3));
  }

  private double spate(int count) throws IOException {
    String topic = sitting.newTopic(PARTITIONS);
    Template template = Workloads.views(topic);
    KafkaSink sink = new KafkaSink(broker, template.topics());
    long begun = System.nanoTime();
    template.run().count(count).into(sink);
    double rate = Duel.perSecond(count, (System.nanoTime() - begun) / 1e6);
    Tally.ofTopic(broker, topic).requireSame(Tally.ofRecords(template, count), "the Kafka sink");
    sitting.deleteTopic(topic);
    return rate;
  }

  /** The ceiling: our producer settings and keys, with one value of the median length. */
  private double constant(int count) throws IOException {
    String topic = sitting.newTopic(PARTITIONS);
    byte[] value = values.get(KEYS / 2);
    return send(
        topic,
        broker.producerProperties(List.of(topic)),
        count,
        index -> new ProducerRecord<>(topic, keys.get(index % KEYS), value));
  }

  private double datafaker(int count) throws IOException {
    String topic = sitting.newTopic(PARTITIONS);
    Properties defaults = new Properties();
    defaults.setProperty("bootstrap.servers", broker.address());
    DatafakerEvents events = new DatafakerEvents();
    return send(
        topic,
        defaults,
        count,
        index -> {
          DatafakerEvents.View view = events.view();
          return new ProducerRecord<>(topic, view.key(), events.json(view));
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The topic is counted afterwards.
  private double send(String topic, Properties settings, int count, Records records)
      throws IOException {
    long begun;
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      begun = System.nanoTime();
      for (int i = 0; i < count; i++) {
        producer.send(records.make(i));
      }
    }
    double rate = Duel.perSecond(count, (System.nanoTime() - begun) / 1e6);
    Tally.ofTopic(broker, topic).requireCount(count, "a baseline producer");
    sitting.deleteTopic(topic);
    return rate;
  }
}
