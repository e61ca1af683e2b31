package dev.spate.analytics.generate;

import dev.spate.analytics.Cluster;
import dev.spate.generator.BadInputException;
import dev.spate.generator.Template;
import dev.spate.generator.slice.Extent;
import dev.spate.generator.slice.Slice;
import dev.spate.generator.slice.Stretch;
import dev.spate.generator.slice.Survey;
import dev.spate.generator.slice.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.storage.BlockManager;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.reflect.ClassTag$;

/** Some of a template's events, as the driver sees them: it cuts slices, and computes none. */
final class Events {
  static final int MAX_TASKS = 100_000;

  /** Bounds what a lost task costs, and the size of a file. */
  private static final long EVENTS_A_TASK = 5_000_000;

  private final SparkSession spark;
  private final Template template;
  private final Extent extent;
  private final @Nullable Integer tasks;
  private @Nullable Shipment shipment;
  private @Nullable Stretch stretch;

  /** {@code tasks} is null to go by the size and the cluster. */
  Events(SparkSession spark, Template template, Extent extent, @Nullable Integer tasks) {
    this.spark = spark;
    this.template = template;
    this.extent = extent;
    this.tasks = tasks;
  }

  SparkSession spark() {
    return spark;
  }

  Timeline timeline() {
    return template.timeline();
  }

  Extent extent() {
    return extent;
  }

  /** How many tasks to run side by side. */
  int lanes() {
    return tasks != null ? tasks : Cluster.parallelism(spark.sparkContext());
  }

  synchronized Shipment shipment() {
    if (shipment == null) {
      shipment = Shipment.of(template, new JavaSparkContext(spark.sparkContext()));
    }
    return shipment;
  }

  /** Where the events begin and end. With flows, the first call runs jobs. */
  synchronized Stretch stretch() {
    if (stretch == null) {
      stretch = timeline().locate(extent, lanes(), this::survey);
    }
    return stretch;
  }

  private List<Survey> survey(List<Survey.Request> requests) {
    Shipment shipped = shipment();
    return new JavaSparkContext(spark.sparkContext())
            .parallelize(requests.stream().map(Boxed::new).toList(), requests.size())
            .map(asked -> new Boxed<>(shipped.workshop().template().timeline().survey(asked.get())))
            .collect()
            .stream()
            .map(Boxed::get)
            .toList();
  }

  /** The rows of them all. */
  JavaRDD<InternalRow> rows(Layout layout, @Nullable Counter counter) {
    if (extent.isEndless() && !timeline().hasOnlyTables()) {
      throw new BadInputException(
          "a template's events have no end; give the option count or span, or use readStream");
    }
    Long count = extent.count();
    long size = layout.select(timeline()).size(stretch()).orElse(count == null ? 0 : count);
    int bySize = (int) Math.min(MAX_TASKS / 10, size / EVENTS_A_TASK / lanes() * lanes());
    return rows(layout, stretch(), tasks != null ? tasks : Math.max(lanes(), bySize), counter);
  }

  /** The rows of a part, with a partition for each slice. */
  JavaRDD<InternalRow> rows(Layout layout, Stretch part, int lanes, @Nullable Counter counter) {
    Timeline selection = layout.select(timeline());
    List<String> executors = executors();
    List<Tuple2<Boxed<Slice>, Seq<String>>> placed = new ArrayList<>();
    for (Slice slice : selection.slices(part, lanes)) {
      // A flow's lane goes to where the last round left it.
      List<String> home =
          selection.replays(slice) && !executors.isEmpty()
              ? List.of(executors.get((slice.place() + slice.lane()) % executors.size()))
              : List.of();
      placed.add(new Tuple2<>(new Boxed<>(slice), seq(home)));
    }
    Shipment shipped = shipment();
    return spark
        .sparkContext()
        .makeRDD(seq(placed), ClassTag$.MODULE$.<Boxed<Slice>>apply(Boxed.class))
        .toJavaRDD()
        .mapPartitions(
            slice ->
                slice.hasNext()
                    ? new SliceRows(shipped.workshop(), layout, slice.next().get(), counter)
                    : Collections.emptyIterator());
  }

  /** As Spark spells the places that a task prefers. */
  private List<String> executors() {
    BlockManager blocks = spark.sparkContext().env().blockManager();
    return JavaConverters.seqAsJavaList(blocks.master().getPeers(blocks.blockManagerId())).stream()
        .map(peer -> "executor_" + peer.host() + "_" + peer.executorId())
        .sorted()
        .toList();
  }

  private static <T> Seq<T> seq(List<T> list) {
    return JavaConverters.asScalaBuffer(list).toList();
  }
}
