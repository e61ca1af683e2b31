package dev.spate.bench;

import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Outcome;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.Trial;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Each query's throughput over a backlog, and its latency at a fixed rate. */
final class SqlSuite {
  private final Sitting sitting;
  private final BenchSettings settings;
  private final Size size;
  private final Engine engine;
  private final List<Figure> figures = new ArrayList<>();

  private SqlSuite(Sitting sitting) throws IOException {
    this.sitting = sitting;
    settings = sitting.settings();
    size = sitting.size();
    engine = sitting.freshEngine();
  }

  static List<Figure> run(Sitting sitting) throws IOException {
    return new SqlSuite(sitting).run(sitting.settings().queries());
  }

  private List<Figure> run(List<Query> queries) throws IOException {
    Query leading = queries.get(0);
    if (settings.isStandard() && size != Size.QUICK) {
      secondQuery(leading);
    }
    try (Rivals rivals = new Rivals(sitting)) {
      List<Query> alike =
          queries.stream().filter(query -> query.workload().equals(leading.workload())).toList();
      try (Backlog backlog = backlog(leading)) {
        throughput(backlog, leading, rivals.all());
        for (Query query : alike.subList(1, alike.size())) {
          throughput(backlog, query, List.of());
        }
      }
      latency(leading, rivals.all(), size.millis(20_000, 2000, 1));
      if (!rivals.all().isEmpty()) {
        microBatch(leading, rivals.all().get(0).engine());
      }
    }
    for (Query query : queries.subList(1, queries.size())) {
      if (!query.workload().equals(leading.workload())) {
        try (Backlog backlog = backlog(query)) {
          throughput(backlog, query, List.of());
        }
      }
      latency(query, List.of(), Duration.ZERO);
    }
    return figures;
  }

  private Backlog backlog(Query query) throws IOException {
    long count =
        settings.load().count() != null
            ? settings.load().count()
            : Math.max(LiveRun.PRIMER, size.pick(10_000_000, 500_000, 0) / query.weight());
    sitting.say("filling topics with " + Amounts.count(count) + " events");
    return new Backlog(sitting, query.workload(), count);
  }

  private void secondQuery(Query query) throws IOException {
    try (Backlog small =
        new Backlog(sitting, query.workload(), size.pick(100_000, 100_000, 1000))) {
      Outcome outcome = small.checked(query, sitting.trial(engine, query, small.feed()).once());
      figures.add(
          Figure.of(
                  "sql.secondQuery",
                  "second query, over " + Amounts.count(small.feed().events()) + " events",
                  Unit.MILLISECONDS,
                  List.of(outcome.millis()))
              .atMost(1000));
    }
  }

  private void throughput(Backlog backlog, Query query, List<Rivals.Rival> rivals)
      throws IOException {
    sitting.say(query.title() + ": backlog");
    List<Turns.Contender<Double>> contenders =
        new ArrayList<>(List.of(() -> backlog.rate(engine, query)));
    boolean average = query.id().isEmpty() && settings.hasViews();
    if (average) {
      contenders.add(() -> BareConsumer.rate(sitting, backlog, query));
    }
    // A quick run warms up and repeats only the first query.
    boolean thorough = size == Size.FULL || (size == Size.QUICK && figures.isEmpty());
    if (thorough) {
      Turns.take(1, contenders);
    }
    for (Rivals.Rival rival : rivals) {
      if (size == Size.FULL) {
        try (Backlog warmUp = new Backlog(sitting, query.workload(), 2_000_000)) {
          warmUp.follow(rival.engine(), query);
        }
      }
      contenders.add(() -> backlog.rate(rival.engine(), query));
    }
    List<List<Double>> rates = Turns.take(thorough ? size.pick(3, 2, 1) : 1, contenders);
    Figure ours =
        Figure.of(
                "sql" + query.id() + ".backlog",
                query.title() + ", backlog of " + Amounts.count(backlog.feed().events()),
                Unit.EVENTS_PER_SECOND,
                rates.get(0))
            .doubting(backlog.doubt());
    if (rivals.isEmpty()) {
      figures.add(ours);
    }
    for (int i = 0; i < rivals.size(); i++) {
      Rivals.Rival rival = rivals.get(i);
      Figure figure =
          (i == 0 ? ours : ours.again(rival.id()))
              .against(rival.engine().name(), rates.get(rates.size() - rivals.size() + i));
      figures.add(settings.aiming(figure, it -> it.atLeast(rival.backlogTarget())));
    }
    if (average) {
      figures.add(ours.again("BareConsumer").against("bare consumer", rates.get(1)));
    }
  }

  /**
   * @param cold a run of this length comes first, and is left out, since a micro-batch's code takes
   *     hundreds of them to be compiled
   */
  private void latency(Query query, List<Rivals.Rival> rivals, Duration cold) throws IOException {
    String at = " at " + Amounts.count(settings.rate()) + "/s";
    sitting.say(query.title() + ": latency" + at);
    LiveRun.Plan plan =
        new LiveRun.Plan(
            (double) settings.rate(),
            size.millis(1500, 500, 100),
            settings.duration(5000, 1500, 500),
            null);
    List<Engine> engines =
        Stream.concat(Stream.of(engine), rivals.stream().map(Rivals.Rival::engine)).toList();
    if (cold.toSeconds() > 0) {
      for (Engine each : engines) {
        LiveRun.of(sitting, each, query, new LiveRun.Plan(plan.rate(), cold, Duration.ZERO, null));
      }
    }
    List<List<LiveRun>> runs =
        Turns.take(
            size.pick(3, 1, 1),
            engines.stream()
                .<Turns.Contender<LiveRun>>map(each -> () -> LiveRun.of(sitting, each, query, plan))
                .toList());
    if (runs.get(0).stream().anyMatch(run -> run.latency().getTotalCount() == 0)) {
      Figure last = figures.remove(figures.size() - 1);
      figures.add(
          last.noting(
              "it has no latency figure, since no window was seen to close; try a longer --duration"));
      return;
    }
    Figure ours =
        Figure.p99(
                "sql" + query.id() + ".latency",
                "p99 of " + query.title() + at,
                histograms(runs.get(0)))
            .over(runs.get(0).get(0).delays().timeline());
    for (LiveRun run : runs.get(0)) {
      ours = ours.doubting(run.doubt());
    }
    if (rivals.isEmpty()) {
      figures.add(ours);
    }
    for (int i = 0; i < rivals.size(); i++) {
      Rivals.Rival rival = rivals.get(i);
      Figure figure =
          (i == 0 ? ours : ours.again(rival.id()))
              .againstP99(rival.engine().name(), histograms(runs.get(i + 1)));
      figures.add(settings.aiming(figure, it -> it.atMost(rival.latencyTarget())));
    }
  }

  private static List<Histogram> histograms(List<LiveRun> runs) {
    return runs.stream().map(LiveRun::latency).toList();
  }

  private void microBatch(Query query, Engine rival) throws IOException {
    sitting.say(query.title() + ": micro-batches of 1,000 rows");
    Figure figure =
        Figure.of(
                "sql.microBatch",
                "micro-batch of 1,000 rows",
                Unit.MILLISECONDS,
                microBatches(engine, query, size.pick(30, 1, 1)))
            .against(rival.name(), microBatches(rival, query, size.pick(3, 1, 1)));
    figures.add(settings.aiming(figure, it -> it.atMost(1.0 / 30)));
  }

  /** One partition, so that each thousand can arrive as one. Those that did not are made up for. */
  private List<Double> microBatches(Engine on, Query query, int count) throws IOException {
    try (Backlog trickle =
        new Backlog(sitting, query.workload().with("streams.netflix_view.partitions", 1), 2000)) {
      Trial trial = sitting.trial(on, query, trickle.feed()).follow();
      while (trial.millisOfBatches(1000).size() < count) {
        trickle.feed().send(1000);
        trial.catchUp();
      }
      trickle.checked(query, trial.finish());
      return trial.millisOfBatches(1000);
    }
  }
}
