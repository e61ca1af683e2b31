package dev.spate.analytics.source;

import dev.spate.analytics.json.Misfit;
import dev.spate.analytics.json.RecordDecoder;
import dev.spate.analytics.json.Shape;
import dev.spate.analytics.json.Usage;
import dev.spate.analytics.source.Consumers.Appetite;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/**
 * Reads ranges to their end, and gives the shape of the records that a schema is too narrow for.
 * The decoder finds those, since it is several times faster than inference.
 *
 * @param stopsAtBadRecord whether to fail now on a record that would stop the query later
 */
record Survey(Reading reading, Usage usage, boolean stopsAtBadRecord)
    implements Function<Split, Shape> {
  Shape run(JavaSparkContext spark, List<Range> ranges) {
    List<Split> splits = List.of(Split.of(ranges, spark.defaultParallelism(), Long.MAX_VALUE));
    Shape all = new Shape();
    if (!splits.isEmpty()) {
      spark.parallelize(splits, splits.size()).map(this).collect().forEach(all::add);
    }
    return all;
  }

  @Override
  public Shape call(Split split) {
    Shape shape = new Shape();
    RecordDecoder decoder = new RecordDecoder(reading.schema(), usage, reading.zone(), 1);
    TopicAddress topic = reading.topic();
    Values values = new Values(topic.connection());
    try (RecordCursor cursor =
        new RecordCursor(topic, split.ranges(), Appetite.LARGE, RecordCursor.PATIENCE)) {
      ConsumerRecord<ByteBuffer, ByteBuffer> record;
      while ((record = cursor.next()) != null) {
        try {
          decoder.reset();
          values.decode(record, decoder, 0);
        } catch (Misfit misfit) {
          if (!misfit.isMalformed()) {
            values.observe(record, shape);
          } else if (stopsAtBadRecord) {
            throw SplitReader.badRecord(
                topic.place(record.partition(), record.offset()) + ": " + misfit.getMessage());
          }
        }
      }
    }
    return shape;
  }
}
