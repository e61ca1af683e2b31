package dev.spate.analytics.generate;

import dev.spate.generator.Template;
import dev.spate.generator.slice.Extent;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** The values that a template sends to one topic, as the bytes that the topic would hold. */
public final class TemplateValues {
  private TemplateValues() {}

  /** Those among the first {@code count} events of all its topics, without tombstones. */
  public static JavaRDD<byte[]> of(
      SparkSession spark, Template template, String topic, long count) {
    return new Events(spark, template, new Extent(0, count, null), null)
        .rows(new Envelopes(topic, List.of("value")), null)
        .filter(row -> !row.isNullAt(0))
        .map(row -> row.getUTF8String(0).getBytes());
  }
}
