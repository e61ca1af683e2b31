package dev.spate.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.process.Child;
import dev.spate.generator.SpateException;
import dev.spate.kafka.Connection;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;

/** Times one engine in a JVM of its own, and reports its answers for the suite to check. */
final class SqlWorker {
  static final int BATCH_ROWS = 1000;

  /**
   * @param trickle an empty topic with one partition, where a batch arrives all at once
   */
  record Job(
      boolean stock,
      String address,
      String small,
      int warmUps,
      String backlog,
      int rounds,
      String trickle,
      int batches) {}

  record Timed(double millis, Map<String, Double> answer) {}

  record Report(
      List<Timed> small,
      List<Timed> backlog,
      List<Double> batchMillis,
      Map<String, Double> followed) {}

  private SqlWorker() {}

  public static void main(String[] arguments) throws IOException {
    Job job = new ObjectMapper().readValue(arguments[0], Job.class);
    Connection broker = Connection.to(job.address());
    try (SqlEngine engine = job.stock() ? new StockSpark(broker) : new SpateSql(broker)) {
      if (engine instanceof SpateSql ours) {
        ours.count(job.small());
      }
      List<Timed> small = time(engine, job.small(), job.warmUps());
      List<Timed> backlog = time(engine, job.backlog(), job.rounds());
      AtomicReference<List<Row>> latest = new AtomicReference<>(List.of());
      List<Double> batches = follow(engine, broker, job, latest);
      Child.report(
          new Report(small, backlog, batches, answer(Objects.requireNonNull(latest.get()))));
    }
  }

  private static List<Timed> time(SqlEngine engine, String topic, int rounds) {
    List<Timed> runs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      long begun = System.nanoTime();
      List<Row> rows = engine.averages(topic);
      runs.add(new Timed((System.nanoTime() - begun) / 1e6, answer(rows)));
    }
    return runs;
  }

  /** Sends the next thousand events once the last are done, and gives Spark's time for each. */
  private static List<Double> follow(
      SqlEngine engine, Connection broker, Job job, AtomicReference<List<Row>> latest) {
    List<ProducerRecord<byte[], byte[]>> events = new ArrayList<>();
    MemorySink.forEach(
        Workloads.views(),
        (long) job.batches() * BATCH_ROWS,
        (key, value) -> events.add(new ProducerRecord<>(job.trickle(), key, value)));
    Properties settings =
        broker.with("linger.ms", "10000").producerProperties(List.of(job.trickle()));
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      send(producer, events, 0);
      StreamingQuery query = engine.followAverages(job.trickle(), latest::set);
      List<Double> millis = new ArrayList<>(List.of(await(query, 0)));
      for (int batch = 1; batch < job.batches(); batch++) {
        send(producer, events, batch);
        millis.add(await(query, batch));
      }
      return millis;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each micro-batch is counted.
  private static void send(
      KafkaProducer<byte[], byte[]> producer,
      List<ProducerRecord<byte[], byte[]>> events,
      int batch) {
    events.subList(batch * BATCH_ROWS, (batch + 1) * BATCH_ROWS).forEach(producer::send);
    producer.flush();
  }

  private static double await(StreamingQuery query, long batch) {
    while (query.isActive()) {
      for (StreamingQueryProgress progress : query.recentProgress()) {
        if (progress.batchId() == batch && progress.numInputRows() > 0) {
          if (progress.numInputRows() != BATCH_ROWS) {
            throw new SpateException("a micro-batch had " + progress.numInputRows() + " rows");
          }
          return progress.batchDuration();
        }
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    throw new SpateException("the followed query ended: " + query.exception());
  }

  private static Map<String, Double> answer(List<Row> rows) {
    Map<String, Double> answer = new TreeMap<>();
    for (Row row : rows) {
      if (answer.put(row.getString(0), row.getDouble(1)) != null) {
        throw new SpateException("the result has two rows for " + row.getString(0));
      }
    }
    return answer;
  }
}
