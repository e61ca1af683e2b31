package dev.spate.analytics.sink;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.StoppedException;
import dev.spate.analytics.store.Stamp;
import dev.spate.generator.BadInputException;
import dev.spate.kafka.Sender;
import dev.spate.kafka.Topics;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * Writes to a topic, at least once: a micro-batch ends only when all of it is acknowledged. One
 * producer on the driver sends everything, because tasks that share a partition of the source would
 * race, and break the order of a key's records.
 */
final class TopicTarget extends ReportingTarget {
  private final String topic;
  private volatile @Nullable Sender sender;

  TopicTarget(SqlSession session, String topic) {
    super(session, "kafka:" + topic);
    this.topic = topic;
  }

  @Override
  public String id() {
    try (Topics topics = Topics.open(session.connection())) {
      return topics.exists(topic) ? topics.describe(topic).id() : "";
    }
  }

  @Override
  public boolean continues(Checkpoint checkpoint) {
    boolean continues = checkpoint.hasCommittedTo(name());
    if (continues && !id().equals(checkpoint.manifest().outputId())) {
      throw checkpoint.refusal(
          "its output, topic '" + topic + "', has been deleted since or is on another cluster");
    }
    return continues;
  }

  @Override
  public void write(Dataset<Row> rows) {
    try {
      send(rows, records(rows));
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      abandon();
      report.endInFailure();
      throw e;
    }
    abandon();
    report.end();
  }

  @Override
  public List<OutputMode> outputModes() {
    return List.of(OutputMode.Append(), OutputMode.Update());
  }

  @Override
  public DataStreamWriter<Row> writer(Stream stream, Stamp run) {
    if (stream.topicIds().containsKey(topic)) {
      throw new BadInputException(
          "the query reads '" + topic + "', so it would follow its own output for ever");
    }
    Records records = records(stream.rows());
    sender();
    report.begin(stream);
    VoidFunction2<Dataset<Row>, Long> each = (rows, batch) -> send(rows, records);
    return stream.rows().writeStream().foreachBatch(each);
  }

  private Records records(Dataset<Row> rows) {
    String zone = rows.sparkSession().sessionState().conf().sessionLocalTimeZone();
    return new Records(topic, rows.schema(), ZoneId.of(zone));
  }

  private void send(Dataset<Row> rows, Records records) {
    SQLExecution.withNewExecutionId(
        rows.queryExecution(),
        Option.empty(),
        () -> {
          send(
              JavaConverters.asJavaIterator(
                  rows.queryExecution().executedPlan().executeToIterator()),
              records);
          return true;
        });
  }

  private void send(Iterator<InternalRow> rows, Records records) {
    // Asked before the topic is made, so that a query that fails at once leaves none.
    boolean more = rows.hasNext();
    Sender open = sender();
    for (; more; more = rows.hasNext()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new StoppedException(null);
      }
      open.send(records.of(rows.next()));
    }
    open.drain();
  }

  private Sender sender() {
    Sender open = sender;
    if (open == null) {
      open = Sender.to(session.connection(), topic, session::notice);
      sender = open;
    }
    return open;
  }

  @Override
  public void abandon() {
    Sender open = sender;
    sender = null;
    if (open != null) {
      open.close();
      report.added(open.acknowledged());
    }
  }
}
