package dev.spate.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;

import dev.spate.generator.SpateException;
import dev.spate.kafka.Connection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.types.StructType;

/**
 * The baseline: Spark's Kafka source and {@code from_json} with a declared schema, on every core.
 * Its settings are Spark's defaults, but for those that keep it quiet and on loopback.
 */
final class StockSpark implements SqlEngine {
  private final String address;
  private final SparkSession spark =
      SparkSession.builder()
          .master("local[*]")
          .config("spark.ui.enabled", false)
          .config("spark.driver.host", "127.0.0.1")
          .config(
              "spark.sql.warehouse.dir",
              Path.of(System.getProperty("java.io.tmpdir"), "warehouse").toString())
          .getOrCreate();

  StockSpark(Connection broker) {
    address = broker.address();
  }

  @Override
  public List<Row> averages(String topic) {
    return averages(spark.read().format("kafka").options(options(topic)).load()).collectAsList();
  }

  private Dataset<Row> averages(Dataset<Row> records) {
    records
        .select(
            from_json(col("value").cast("string"), StructType.fromDDL(Workloads.VIEW_COLUMNS))
                .as("view"))
        .select("view.*")
        .createOrReplaceTempView("views");
    return spark.sql(SqlEngine.averagesOf("views"));
  }

  @Override
  public StreamingQuery followAverages(String topic, Consumer<List<Row>> results) {
    Dataset<Row> rows = averages(spark.readStream().format("kafka").options(options(topic)).load());
    try {
      return SqlEngine.collecting(rows, results).outputMode(OutputMode.Complete()).start();
    } catch (TimeoutException e) {
      throw new SpateException("Spark could not start its query", e);
    }
  }

  private Map<String, String> options(String topic) {
    return Map.of(
        "kafka.bootstrap.servers", address, "subscribe", topic, "startingOffsets", "earliest");
  }

  @Override
  public void close() {
    spark.stop();
  }
}
