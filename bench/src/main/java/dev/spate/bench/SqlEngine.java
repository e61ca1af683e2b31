package dev.spate.bench;

import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A way to the average rating of each show in a topic. */
interface SqlEngine extends AutoCloseable {
  static String averagesOf(String table) {
    return "SELECT content, AVG(rating) FROM " + table + " GROUP BY content";
  }

  /** Collects each micro-batch's result, the same way for every engine. */
  static DataStreamWriter<Row> collecting(Dataset<Row> rows, Consumer<List<Row>> results) {
    VoidFunction2<Dataset<Row>, Long> collect =
        (batch, id) -> results.accept(batch.collectAsList());
    return rows.writeStream().foreachBatch(collect);
  }

  /** Over what the topic holds now. */
  List<Row> averages(String topic);

  /** From the topic's beginning, giving the whole result after each micro-batch. */
  StreamingQuery followAverages(String topic, Consumer<List<Row>> results);

  @Override
  void close();
}
