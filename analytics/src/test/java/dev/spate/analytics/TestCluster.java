package dev.spate.analytics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.Format;
import dev.spate.analytics.print.Printer;
import dev.spate.broker.Broker;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Topics;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The broker and the Spark context that these tests share, and short ways to use them. */
public final class TestCluster {
  private static final Broker BROKER =
      Broker.builder().set("log.cleaner.backoff.ms", "100").start();
  private static final AtomicInteger NAMES = new AtomicInteger();

  public static final Connection CONNECTION = BROKER.connection();
  public static final Topics TOPICS = Topics.open(CONNECTION);
  public static final KafkaProducer<byte[], byte[]> PRODUCER = producer(CONNECTION, Map.of());

  /** What the sessions of {@link #settings} have said. */
  public static final List<String> NOTICES = new CopyOnWriteArrayList<>();

  /** A session with the default settings. It stays open, and so keeps Spark running. */
  public static final SqlSession SQL = settings().open();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(BROKER::close));
  }

  private TestCluster() {}

  public static SqlSettings settings() {
    return SqlSession.on(CONNECTION).conf("spark.master", "local[2]").notices(NOTICES::add);
  }

  public static KafkaProducer<byte[], byte[]> producer(Connection to, Map<String, String> more) {
    Properties properties = to.producerProperties();
    properties.putAll(more);
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  public static String emptyTopic(int partitions, Map<String, String> configs) {
    String name = "t" + NAMES.incrementAndGet();
    TOPICS.create(name, partitions, null, configs);
    return name;
  }

  /** A new topic of one partition. A null value is a tombstone. */
  public static String topic(String... values) {
    return topic(Arrays.asList(values));
  }

  public static String topic(List<String> values) {
    String name = emptyTopic(1, Map.of());
    send(PRODUCER, name, values);
    return name;
  }

  public static void send(String topic, String... values) {
    send(PRODUCER, topic, Arrays.asList(values));
  }

  public static void send(
      KafkaProducer<byte[], byte[]> producer, String topic, List<String> values) {
    sendRecords(
        producer,
        values.stream()
            .map(value -> new ProducerRecord<byte[], byte[]>(topic, bytes(value)))
            .toList());
  }

  public static void sendRecords(
      KafkaProducer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> records) {
    List<Future<RecordMetadata>> sent = records.stream().map(producer::send).toList();
    try {
      for (Future<RecordMetadata> each : sent) {
        each.get();
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  public static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  public static String print(SqlSession session, Format format, String sql) {
    StringWriter out = new StringWriter();
    session.run(sql, new Printer(format, out));
    return out.toString();
  }

  /** The result as lines of CSV, without the header. */
  public static List<String> rows(SqlSession session, String sql) {
    return print(session, Format.CSV, sql).lines().skip(1).toList();
  }

  public static List<String> rows(String sql) {
    return rows(SQL, sql);
  }

  /** JSON with single quotes in place of double ones, which is easier to read in a test. */
  public static String json(String text) {
    return text.replace('\'', '"');
  }
}
