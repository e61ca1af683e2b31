package dev.spate.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.SqlWorker.Job;
import dev.spate.bench.SqlWorker.Report;
import dev.spate.bench.SqlWorker.Timed;
import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import dev.spate.bench.results.FigureTable;
import dev.spate.generator.Template;
import dev.spate.kafka.KafkaSink;
import java.io.IOException;
import java.util.List;

/** The average rating of each show, over a backlog and micro-batch by micro-batch. */
final class SqlSuite {
  private static final int PARTITIONS = 4;
  private static final String BASELINE = "from_json";

  private record Filled(String topic, int count, Ratings ratings) {}

  private final Sitting sitting;
  private final Filled small;
  private final Filled backlog;

  private SqlSuite(Sitting sitting) throws IOException {
    this.sitting = sitting;
    small = fill(sitting, sitting.size().pick(100_000, 100_000, 1000));
    backlog = fill(sitting, sitting.size().pick(10_000_000, 2_000_000, 5000));
  }

  static List<Figure> run(Sitting sitting) throws IOException {
    return new SqlSuite(sitting).run();
  }

  private List<Figure> run() throws IOException {
    Size size = sitting.size();
    // One of the baseline's micro-batches is 200 tasks, which warm it as much as many of ours.
    int ourWarmBatches = size.pick(30, 15, 1);
    sitting.say("querying with spate");
    Report ours = measure(false, size.pick(3, 2, 1), 2 * ourWarmBatches);
    sitting.say("querying with from_json and Spark's defaults");
    Report theirs = measure(true, size.pick(2, 1, 1), size.pick(4, 2, 2));
    sitting.deleteTopic(backlog.topic());
    return List.of(
        Figure.of(
                "sql.backlog",
                "average rating over " + FigureTable.count(backlog.count()) + " events",
                Unit.EVENTS_PER_SECOND,
                rates(ours))
            .against(BASELINE, rates(theirs))
            .atLeast(3),
        Figure.of(
                "sql.microBatch",
                "micro-batch of 1,000 rows",
                Unit.MILLISECONDS,
                after(ourWarmBatches, ours))
            .against(BASELINE, after(1, theirs))
            .atMost(1.0 / 30),
        Figure.of(
                "sql.secondQuery",
                "second query, over " + FigureTable.count(small.count()) + " events",
                Unit.MILLISECONDS,
                List.of(ours.small().get(0).millis()))
            .atMost(1000));
  }

  private static Filled fill(Sitting sitting, int count) throws IOException {
    String topic = sitting.newTopic(PARTITIONS);
    sitting.say("filling a topic with " + FigureTable.count(count) + " view events");
    Template template = Workloads.views(topic);
    template.run().count(count).into(new KafkaSink(sitting.broker(), template.topics()));
    return new Filled(topic, count, new Ratings(count));
  }

  private Report measure(boolean stock, int rounds, int batches) throws IOException {
    Job job =
        new Job(
            stock,
            sitting.broker().address(),
            small.topic(),
            sitting.size().pick(5, 3, 1),
            backlog.topic(),
            rounds,
            sitting.newTopic(1),
            batches);
    Processes processes = sitting.processes();
    Report report =
        processes
            .start(processes.java(SqlWorker.class, new ObjectMapper().writeValueAsString(job)))
            .reported(Report.class);
    String who = stock ? BASELINE : "spate";
    for (Timed run : report.small()) {
      small.ratings().requireAverages(run.answer(), who);
    }
    for (Timed run : report.backlog()) {
      backlog.ratings().requireAverages(run.answer(), who);
    }
    new Ratings((long) batches * SqlWorker.BATCH_ROWS)
        .requireAverages(report.followed(), who + ", followed,");
    return report;
  }

  private List<Double> rates(Report report) {
    return report.backlog().stream()
        .map(run -> Duel.perSecond(backlog.count(), run.millis()))
        .toList();
  }

  private static List<Double> after(int warmBatches, Report report) {
    return report.batchMillis().subList(warmBatches, report.batchMillis().size());
  }
}
