package dev.spate.bench;

import dev.spate.bench.load.Delays;
import dev.spate.bench.load.Drain;
import dev.spate.bench.load.Feed;
import dev.spate.bench.load.Tally;
import dev.spate.bench.load.Transit;
import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Sink;
import dev.spate.generator.Summary;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.kafka.Connection;
import dev.spate.kafka.From;
import dev.spate.kafka.KafkaSink;
import dev.spate.kafka.TopicReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Events into Kafka to the last acknowledgement, out of it again, and through it at a fixed rate.
 */
final class KafkaSuite {
  private final Sitting sitting;
  private final BenchSettings settings;
  private final Connection broker;
  private final long count;

  private final String events;

  private KafkaSuite(Sitting sitting) throws IOException {
    this.sitting = sitting;
    settings = sitting.settings();
    broker = sitting.broker();
    count =
        settings.hasViews()
            ? settings.count(5_000_000, 500_000, 2000)
            : settings.count(2_000_000, 200_000, 2000);

    events = Amounts.count(count) + (settings.hasViews() ? " view events" : " events");
  }

  static List<Figure> run(Sitting sitting) throws IOException {
    KafkaSuite suite = new KafkaSuite(sitting);
    List<Figure> figures = new ArrayList<>(suite.produce());
    figures.add(suite.consume());
    figures.add(suite.latency());
    return figures;
  }

  private List<Figure> produce() throws IOException {
    sitting.say("sending " + events + " to Kafka");
    List<Producers.Peer> peers = new Producers(sitting, count).all();
    List<Turns.Contender<Double>> contenders = new ArrayList<>(List.of(this::spate));
    peers.forEach(peer -> contenders.add(peer.contender()));
    Turns.take(sitting.size().pick(1, 1, 0), contenders);
    List<List<Double>> rates = Turns.take(sitting.size().pick(3, 2, 1), contenders);
    Figure ours =
        Figure.of("kafka.produce", events + " into Kafka", Unit.EVENTS_PER_SECOND, rates.get(0));
    List<Figure> figures = new ArrayList<>();
    for (int i = 0; i < peers.size(); i++) {
      Producers.Peer peer = peers.get(i);
      figures.add(
          settings.aiming(
              (i == 0 ? ours : ours.again(peer.id())).against(peer.name(), rates.get(i + 1)),
              peer.target()));
    }
    return figures;
  }

  private double spate() throws IOException {
    String prefix = sitting.cluster().newPrefix();
    Template template = settings.workload().load(prefix);
    KafkaSink sink = new KafkaSink(broker, template.topics());
    long begun = System.nanoTime();
    Summary summary = template.run().count(count).into(new Stoppable(sink));
    double rate = Duel.perSecond(summary.delivered(), (System.nanoTime() - begun) / 1e6);
    Tally.ofTopics(broker, names(template.topics()))
        .requireSame(Tally.ofRecords(template, count, broker), "the Kafka sink");
    sitting.cluster().delete(prefix);
    return rate;
  }

  private Figure consume() throws IOException {
    sitting.say("reading them");
    try (Feed feed = new Feed(sitting.cluster(), settings.workload())) {
      feed.send(count);
      Tally expected = feed.expected();
      List<String> topics = names(feed.topics());
      List<Turns.Contender<Double>> readers =
          List.of(
              () -> timed("spate's reader", expected, tally -> read(topics, tally)),
              () -> timed("Kafka's consumer", expected, tally -> readByDefaults(topics, tally)));
      Turns.take(sitting.size().pick(1, 0, 0), readers);
      List<List<Double>> rates = Turns.take(sitting.size().pick(3, 2, 1), readers);
      return Figure.of(
              "kafka.consume", events + " out of Kafka", Unit.EVENTS_PER_SECOND, rates.get(0))
          .against("default consumer", rates.get(1));
    }
  }

  private static double timed(String who, Tally expected, Consumer<Tally> reader) {
    Tally tally = new Tally();
    long begun = System.nanoTime();
    reader.accept(tally);
    double rate = Duel.perSecond(tally.count(), (System.nanoTime() - begun) / 1e6);
    tally.requireSame(expected, who);
    return rate;
  }

  private void read(List<String> topics, Tally tally) {
    for (String topic : topics) {
      try (TopicReader reader = TopicReader.toEnd(broker, topic, From.EARLIEST, notice -> {})) {
        reader.forEachRemaining(tally::add);
      }
    }
  }

  /** With only the login, and the one setting that keeps it from creating topics. */
  private void readByDefaults(List<String> topics, Tally tally) {
    Properties defaults = broker.adminProperties();
    defaults.setProperty("allow.auto.create.topics", "false");
    try (var consumer =
        new KafkaConsumer<>(defaults, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      Drain.partitions(consumer, Drain.partitionsOf(consumer, topics), tally::add);
    }
  }

  private Figure latency() throws IOException {
    String at = " at " + Amounts.count(settings.rate()) + "/s";
    sitting.say("sending and receiving" + at);
    Turns.Contender<Delays> transit =
        () -> {
          try (Feed feed = new Feed(sitting.cluster(), settings.workload())) {
            return Transit.measure(
                broker,
                feed,
                (double) settings.rate(),
                sitting.size().millis(2000, 500, 100),
                settings.duration(5000, 1500, 300));
          }
        };
    List<Delays> runs = Turns.take(sitting.size().pick(3, 1, 1), List.of(transit)).get(0);
    return Figure.p99(
            "kafka.latency",
            "p99 of send to receive" + at,
            runs.stream().map(Delays::nanos).toList())
        .over(runs.get(0).timeline());
  }

  private static List<String> names(List<Topic> topics) {
    return topics.stream().map(Topic::name).toList();
  }

  /** Lets a stop of the bench end a run. */
  private record Stoppable(Sink sink) implements Sink {
    @Override
    public void write(EventBatch batch, int from, int to) {
      Processes.checkNotStopped();
      sink.write(batch, from, to);
    }

    @Override
    public void idle() {
      sink.idle();
    }

    @Override
    public long delivered() {
      return sink.delivered();
    }

    @Override
    public void close() {
      sink.close();
    }
  }
}
