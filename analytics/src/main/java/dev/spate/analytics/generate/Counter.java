package dev.spate.analytics.generate;

import dev.spate.generator.slice.Slice;
import dev.spate.generator.slice.Tally;
import java.io.Serializable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.CollectionAccumulator;

/** Hears from tasks what their slices held. One that was computed twice counts once. */
record Counter(CollectionAccumulator<Counter.Entry> entries) implements Serializable {
  record Entry(Layout layout, Slice slice, Tally tally, long rows) implements Serializable {}

  Counter(SparkSession spark) {
    this(spark.sparkContext().collectionAccumulator());
  }

  Tally tally() {
    return entries.value().stream().distinct().map(Entry::tally).reduce(Tally.NONE, Tally::plus);
  }

  long rows() {
    return entries.value().stream().distinct().mapToLong(Entry::rows).sum();
  }
}
