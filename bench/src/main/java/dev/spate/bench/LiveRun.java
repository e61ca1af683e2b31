package dev.spate.bench;

import dev.spate.bench.load.Delays;
import dev.spate.bench.load.Feed;
import dev.spate.bench.load.Pace;
import dev.spate.bench.query.Answer;
import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Outcome;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A query under events at a fixed rate, with its result checked.
 *
 * @param latency of each event, or for a query of windows, of each window
 * @param upstream how late Kafka acknowledged the events
 * @param fed whether the feed was done in time
 * @param doubt why the result could not be checked, or null
 */
record LiveRun(
    Histogram latency,
    Delays delays,
    Histogram upstream,
    boolean fed,
    boolean waitedMostForEvents,
    @Nullable String doubt) {
  /** Sent before the query starts: enough for its types, and to move a watermark past windows. */
  static final int PRIMER = 40_000;

  /**
   * @param grace how long the feed may overrun before it is given up, or null to send everything
   */
  record Plan(double rate, Duration warmUp, Duration measured, @Nullable Duration grace) {}

  static LiveRun of(Sitting sitting, Engine engine, Query query, Plan plan) throws IOException {
    try (Feed feed = new Feed(sitting.cluster(), query.workload())) {
      return of(sitting, engine, query, plan, feed);
    }
  }

  static LiveRun of(Sitting sitting, Engine engine, Query query, Plan plan, Feed feed)
      throws IOException {
    feed.send(PRIMER);
    Trial trial = sitting.trial(engine, query, feed).follow();
    Pace pace = feed.pace(plan.rate());
    boolean fed = feed.keep(pace, plan.warmUp().plus(plan.measured()), plan.grace());
    Outcome outcome = trial.finish();
    Path folder = sitting.newFolder();
    Answer answer = query.answer(feed, outcome, folder);
    String doubt = outcome.check(answer).doubt();
    PathUtils.deleteDirectory(folder);
    Delays delays = Delays.of(feed.ledger(), pace, plan.warmUp(), outcome.arrivals());
    return new LiveRun(
        answer.closings() == null
            ? delays.nanos()
            : outcome.closingDelays(answer.closings(), pace, plan.warmUp()),
        delays,
        Delays.ofAcknowledgements(feed.ledger(), pace, plan.warmUp()),
        fed,
        feed.waitedMostForEvents(),
        doubt);
  }
}
