package dev.spate.bench;

import dev.spate.analytics.Destination;
import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.SqlSession;
import dev.spate.kafka.Connection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A session as {@code spate sql} opens it, so each query also pays for inferring its types. */
final class SpateSql implements SqlEngine {
  private final SqlSession session;

  SpateSql(Connection broker) {
    session = SqlSession.on(broker).open();
  }

  @Override
  public List<Row> averages(String topic) {
    return session.collect(SqlEngine.averagesOf(topic));
  }

  /** What the shell does while the user types, and then a first query. */
  void count(String topic) {
    session.warmUp();
    session.collect("SELECT count(*) FROM " + topic);
  }

  @Override
  public StreamingQuery followAverages(String topic, Consumer<List<Row>> results) {
    Destination destination =
        new Destination() {
          @Override
          public void write(Dataset<Row> rows) {
            results.accept(rows.collectAsList());
          }

          @Override
          public List<OutputMode> outputModes() {
            return List.of(OutputMode.Complete());
          }

          @Override
          public DataStreamWriter<Row> writer(Destination.Stream stream) {
            return SqlEngine.collecting(stream.rows(), results);
          }
        };
    return session
        .follow(SqlEngine.averagesOf(topic), destination, new FollowOptions())
        .streamingQuery();
  }

  @Override
  public void close() {
    session.close();
  }
}
