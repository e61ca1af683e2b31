package dev.spate.bench;

import static java.util.Objects.requireNonNull;

import dev.spate.bench.load.Feed;
import dev.spate.bench.load.Workload;
import dev.spate.bench.query.Answer;
import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Outcome;
import dev.spate.bench.query.Query;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query over topics that are full before it starts. Each run's result is checked. */
final class Backlog implements AutoCloseable {
  private final Sitting sitting;
  private final Feed feed;
  private final Map<Query, Answer> answers = new HashMap<>();
  private @Nullable String doubt;

  Backlog(Sitting sitting, Workload workload, long events) throws IOException {
    this.sitting = sitting;
    feed = new Feed(sitting.cluster(), workload);
    feed.send(events);
  }

  Feed feed() {
    return feed;
  }

  Outcome follow(Engine engine, Query query) throws IOException {
    return checked(query, sitting.trial(engine, query, feed).follow().finish());
  }

  /** In the records of the topics that the query reads. */
  double rate(Engine engine, Query query) throws IOException {
    Outcome outcome = follow(engine, query);
    return Duel.perSecond(outcome.records(), outcome.millis());
  }

  Outcome checked(Query query, Outcome outcome) throws IOException {
    if (!answers.containsKey(query)) {
      answers.put(query, query.answer(feed, outcome, sitting.newFolder()));
    }
    String found = outcome.check(answer(query)).doubt();
    doubt = found == null ? doubt : found;
    return outcome;
  }

  /** Of a query that has run. */
  Answer answer(Query query) {
    return requireNonNull(answers.get(query));
  }

  /** Why a run so far could not be checked, or null. */
  @Nullable String doubt() {
    return doubt;
  }

  @Override
  public void close() {
    feed.close();
  }
}
