package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.spate.broker.Broker;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A test's own topics and gateway. In its files, $T is its source, and $V and $W are views. */
@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
abstract class Scene {
  static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final AtomicInteger SCENES = new AtomicInteger();

  static final class Shared {
    static final Broker BROKER = Broker.builder().set("log.cleaner.backoff.ms", "100").start();

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(BROKER::close));
    }
  }

  final String source = "source" + SCENES.incrementAndGet();
  final String view = source + "_v";
  final String other = source + "_w";
  final List<String> notices = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  @TempDir Path folder;
  Gateway gateway;

  Connection cluster() {
    return Shared.BROKER.connection();
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  @AfterEach
  void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  Path write(String yaml) {
    String text = yaml.replace("$T", source).replace("$V", view).replace("$W", other);
    try {
      return Files.writeString(folder.resolve("views.yaml"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Gateway.Builder builder(String yaml) {
    return Gateway.builder(write(yaml), cluster()).notices(notices::add);
  }

  void serve(String yaml) {
    gateway = closing(builder(yaml).start());
  }

  /** Serves the records whose {@code r} is 4 or more, and hides their source. */
  void serveGood() {
    serve("topics:\n  $V: SELECT * FROM $T WHERE r >= 4\nhide: [$T]");
  }

  void awaitNotice(String text) {
    await().atMost(PATIENCE).until(() -> notices.stream().anyMatch(line -> line.contains(text)));
  }

  void createSource(int partitions, Map<String, String> configs) {
    try (Topics topics = Topics.open(cluster())) {
      topics.create(source, partitions, null, configs);
    }
  }

  static String rated(int rating) {
    return "{\"r\":" + rating + "}";
  }

  /** Sends values straight to the source's first partition. */
  void send(String... values) {
    try (var producer = producer(cluster().address())) {
      Stream.of(values).forEach(v -> producer.send(new ProducerRecord<>(source, 0, "k", v)));
    }
  }

  /** As {@link #send}, with a key before each value. */
  void sendKeyed(String... pairs) {
    try (var producer = producer(cluster().address())) {
      for (int i = 0; i < pairs.length; i += 2) {
        producer.send(new ProducerRecord<>(source, 0, pairs[i], pairs[i + 1]));
      }
    }
  }

  /** The records of the view that come before the error that its reader must get at that offset. */
  List<ConsumerRecord<String, String>> readUntilStopped(long offset) {
    var consumer = consumer();
    consumer.assign(List.of(new TopicPartition(view, 0)));
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    assertThatThrownBy(() -> pollUntil(consumer, records, () -> false))
        .hasMessageContaining("corrupt message when fetching offset " + offset + " ");
    return records;
  }

  void sourceOf(String... values) {
    createSource(1, Map.of());
    send(values);
  }

  static Properties settings(String address, String... pairs) {
    Properties settings = new Properties();
    settings.put("bootstrap.servers", address);
    settings.put("enable.metrics.push", "false");
    for (int i = 0; i < pairs.length; i += 2) {
      settings.put(pairs[i], pairs[i + 1]);
    }
    return settings;
  }

  KafkaProducer<String, String> producer(String address, String... pairs) {
    return closing(
        new KafkaProducer<>(
            settings(address, pairs), new StringSerializer(), new StringSerializer()));
  }

  KafkaConsumer<String, String> consumer(String... pairs) {
    return consumer(settings(gateway.address(), pairs));
  }

  KafkaConsumer<String, String> consumer(Properties settings) {
    settings.putIfAbsent("auto.offset.reset", "earliest");
    settings.putIfAbsent("enable.auto.commit", "false");
    settings.putIfAbsent("fetch.max.wait.ms", "50");
    return closing(
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer()));
  }

  Admin admin(String address) {
    return closing(Admin.create(settings(address)));
  }

  /** Every record of the topics, up to their present end. */
  static List<ConsumerRecord<String, String>> readAll(
      KafkaConsumer<String, String> consumer, String... topics) {
    consumer.assign(
        Stream.of(topics)
            .flatMap(topic -> consumer.partitionsFor(topic).stream())
            .map(each -> new TopicPartition(each.topic(), each.partition()))
            .toList());
    return readToEnd(consumer);
  }

  static List<ConsumerRecord<String, String>> readToEnd(KafkaConsumer<String, String> consumer) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    pollUntil(
        consumer,
        records,
        () ->
            ends.entrySet().stream().allMatch(e -> consumer.position(e.getKey()) >= e.getValue()));
    return records;
  }

  static void pollUntil(
      KafkaConsumer<String, String> consumer,
      List<ConsumerRecord<String, String>> records,
      BooleanSupplier done) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              consumer.poll(Duration.ofMillis(20)).forEach(records::add);
              return done.getAsBoolean();
            });
  }

  /** Each record as {@code offset=value}. */
  static List<String> placed(List<ConsumerRecord<String, String>> records) {
    return records.stream().map(record -> record.offset() + "=" + record.value()).toList();
  }

  static List<Long> offsets(List<ConsumerRecord<String, String>> records) {
    return records.stream().map(ConsumerRecord::offset).toList();
  }
}
