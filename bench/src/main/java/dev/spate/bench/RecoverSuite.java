package dev.spate.bench;

import dev.spate.bench.load.Arrival;
import dev.spate.bench.load.Delays;
import dev.spate.bench.load.Feed;
import dev.spate.bench.load.Pace;
import dev.spate.bench.process.Background;
import dev.spate.bench.query.Outcome;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.Trial;
import dev.spate.bench.results.Amounts;
import dev.spate.bench.results.Figure;
import dev.spate.bench.results.Figure.Unit;
import dev.spate.bench.results.Timeline;
import dev.spate.generator.SpateException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Kills the query and restarts the broker while events keep coming, and times the catching up. */
final class RecoverSuite {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Sitting sitting;
  private final BenchSettings settings;
  private final Query query;
  private final List<Double> afterKill = new ArrayList<>();
  private final List<Double> afterRestart = new ArrayList<>();
  private final List<Timeline.Mark> marks = new ArrayList<>();

  private RecoverSuite(Sitting sitting) {
    this.sitting = sitting;
    settings = sitting.settings();
    query = settings.queries().get(0);
  }

  static List<Figure> run(Sitting sitting) throws IOException {
    try (Feed feed = new Feed(sitting.cluster(), sitting.settings().queries().get(0).workload())) {
      return new RecoverSuite(sitting).run(feed);
    }
  }

  private List<Figure> run(Feed feed) throws IOException {
    feed.send(LiveRun.PRIMER);
    Trial trial = sitting.trial(sitting.engine(), query, feed).follow();
    Pace pace = feed.pace((double) settings.rate());
    CompletableFuture<Boolean> feeding = new CompletableFuture<>();
    Background.start("bench-feed", () -> feed.keep(pace, Duration.ofDays(1), null), feeding);
    try {
      for (int round = 0; round < settings.size().pick(3, 1, 1); round++) {
        round(trial, pace, feeding);
      }
    } finally {
      feed.stop();
      Background.join(feeding);
    }
    Outcome outcome = trial.finish();
    Outcome.Verdict verdict = outcome.check(query.answer(feed, outcome, sitting.newFolder()));
    Timeline timeline =
        new Timeline(
            Delays.of(feed.ledger(), pace, Duration.ZERO, outcome.arrivals()).timeline().moments(),
            marks);
    String title = query.title() + " at " + Amounts.count(settings.rate()) + "/s, caught up after ";
    Figure kill =
        Figure.of("recover" + query.id() + ".kill", title + "kill -9", Unit.MILLISECONDS, afterKill)
            .over(timeline)
            .noting(Amounts.count(verdict.replayed()) + " rows were replayed into the sink")
            .doubting(verdict.doubt());
    return afterRestart.isEmpty()
        ? List.of(kill.noting("the broker is yours, so it was not restarted"))
        : List.of(
            kill,
            Figure.of(
                    "recover" + query.id() + ".broker",
                    title + "a broker restart",
                    Unit.MILLISECONDS,
                    afterRestart)
                .doubting(verdict.doubt()));
  }

  private void round(Trial trial, Pace pace, CompletableFuture<Boolean> feeding)
      throws IOException {
    Duration calm = settings.size().millis(4000, 500, 1);
    awaitCaughtUp(trial, pace, System.nanoTime() + calm.toNanos(), feeding);
    sitting.say(query.title() + ": kill -9");
    long killed = trial.killAfterDelivery();
    marks.add(new Timeline.Mark(pace.seconds(killed), "kill -9"));
    trial.resume(sitting.freshEngine());
    afterKill.add((double) (awaitCaughtUp(trial, pace, System.nanoTime(), feeding) - killed) / 1e6);
    if (sitting.cluster().isOwn()) {
      awaitCaughtUp(trial, pace, System.nanoTime() + calm.toNanos(), feeding);
      sitting.say(query.title() + ": restarting the broker");
      long stopped = System.nanoTime();
      marks.add(new Timeline.Mark(pace.seconds(stopped), "broker"));
      sitting.cluster().restart();
      afterRestart.add(
          (double) (awaitCaughtUp(trial, pace, System.nanoTime(), feeding) - stopped) / 1e6);
    }
  }

  /** The time of the first result after {@code since} that lacks no event older than the limit. */
  private long awaitCaughtUp(Trial trial, Pace pace, long since, CompletableFuture<Boolean> feeding)
      throws IOException {
    while (!feeding.isDone() && System.nanoTime() - since < PATIENCE.toNanos()) {
      Optional<Arrival> arrival = trial.nextArrival(Duration.ofSeconds(1));
      if (arrival.isPresent()
          && arrival.get().nanos() > since
          && trial.lagNanos(arrival.get(), pace) <= settings.p99().toNanos()) {
        return arrival.get().nanos();
      }
    }
    throw new SpateException(
        "the query did not come within "
            + Amounts.time((double) settings.p99().toMillis())
            + " of the events; lower --rate, or raise --p99");
  }
}
