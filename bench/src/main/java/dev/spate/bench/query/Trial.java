package dev.spate.bench.query;

import static java.util.Objects.requireNonNull;

import dev.spate.bench.load.Arrival;
import dev.spate.bench.load.Feed;
import dev.spate.bench.load.Ledger;
import dev.spate.bench.load.Pace;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/** One query on one engine, from its start to its last row, through any restarts. */
public final class Trial {
  private final Message.Job job;
  private final Ledger ledger;
  private final boolean realOutput;
  private final List<Outcome.Delivery> deliveries = new ArrayList<>();
  private final List<Outcome.Batch> batches = new ArrayList<>();
  private final Map<Long, Long> heldAt = new HashMap<>();
  private Engine engine;
  private long startedNanos;
  private Message.@Nullable Started started;
  private Message.@Nullable Finished finished;

  /**
   * @param folder an empty one for its results
   * @param checkpoint a place that its executors reach too
   */
  public Trial(Engine engine, Query query, Feed feed, Path folder, Path checkpoint) {
    this.engine = engine;
    ledger = feed.ledger();
    realOutput = query.output() != null;
    job =
        new Message.Job(
            query.sql(),
            feed.connection().address(),
            feed.topics().get(0).name(),
            SerializationUtils.serialize(
                new Message.Session(
                    feed.connection(), feed.prefix(), query.setup(), query.output())),
            folder.toString(),
            checkpoint.toAbsolutePath().toString());
  }

  /** Starts to follow the query, and waits until the sink has all that was sent. */
  public Trial follow() throws IOException {
    engine.tell(new Message.Follow(job));
    catchUp();
    return this;
  }

  /** Runs the query without following it. */
  public Outcome once() throws IOException {
    engine.tell(new Message.Once(job));
    hearUntil(() -> finished != null);
    return new Outcome(
        engine.name(),
        new Message.Started(true, List.of(), Map.of(), null),
        startedNanos,
        deliveries,
        batches,
        0);
  }

  /** Waits until the sink has all that Kafka has acknowledged. */
  public void catchUp() throws IOException {
    hearUntil(() -> !batches.isEmpty() && ledger.firstMissing(last()).isEmpty());
  }

  /** The next result, unless none comes in that time. */
  public Optional<Arrival> nextArrival(Duration patience) throws IOException {
    int seen = batches.size();
    while (batches.size() == seen) {
      Engine.Heard heard = engine.poll(patience);
      if (heard == null) {
        return Optional.empty();
      }
      note(heard);
    }
    return Optional.of(last());
  }

  /** How long the oldest event that the arrival lacks had been due by then. */
  public long lagNanos(Arrival arrival, Pace pace) {
    return arrival.nanos() - pace.dueNanos(ledger.firstMissing(arrival).orElseGet(ledger::count));
  }

  /** Spark's times for the micro-batches so far that had that many rows. */
  public List<Double> millisOfBatches(long rows) {
    return batches.stream()
        .map(Outcome.Batch::done)
        .filter(done -> done.rows() == rows)
        .map(done -> (double) done.millis())
        .toList();
  }

  /**
   * Ends the engine as {@code kill -9} does, and gives the time. It aims for the worst moment, when
   * the sink has a micro-batch that the checkpoint has not.
   */
  public long killAfterDelivery() throws IOException {
    int seen = deliveries.size();
    hearUntil(() -> deliveries.size() > seen);
    long killed = System.nanoTime();
    engine.kill();
    for (Engine.Heard heard = engine.next(); heard.message() != null; heard = engine.next()) {
      note(heard);
    }
    return killed;
  }

  /** Goes on from the checkpoint in another process. */
  public void resume(Engine next) throws IOException {
    engine = next;
    engine.tell(new Message.Follow(job));
  }

  /** Lets the query catch up, and stops it. */
  public Outcome finish() throws IOException {
    engine.tell(new Message.Finish());
    hearUntil(
        () ->
            finished != null
                && !batches.isEmpty()
                && batches.get(batches.size() - 1).done().batch()
                    == deliveries.get(deliveries.size() - 1).batch());
    return new Outcome(
        engine.name(),
        requireNonNull(started),
        startedNanos,
        deliveries,
        batches,
        requireNonNull(finished).heapBytes());
  }

  private Arrival last() {
    return batches.get(batches.size() - 1).arrival();
  }

  private void hearUntil(BooleanSupplier done) throws IOException {
    while (!done.getAsBoolean()) {
      note(engine.next());
    }
  }

  private void note(Engine.Heard heard) throws IOException {
    Message message = heard.message();
    if (message == null) {
      throw engine.death();
    } else if (message instanceof Message.Failed failed) {
      throw failed.badInput()
          ? new BadInputException(failed.message())
          : new SpateException(failed.message());
    } else if (message instanceof Message.Starting) {
      startedNanos = heard.nanos();
    } else if (message instanceof Message.Started now) {
      started = now;
    } else if (message instanceof Message.Held held) {
      deliveries.add(new Outcome.Delivery(held.batch(), Path.of(held.file()), heard.nanos()));
      heldAt.putIfAbsent(held.batch(), heard.nanos());
    } else if (message instanceof Message.Done done) {
      // A real output does not say when it has the rows, so its time ends at the checkpoint.
      batches.add(
          new Outcome.Batch(
              done, realOutput ? heard.nanos() : requireNonNull(heldAt.get(done.batch()))));
    } else if (message instanceof Message.Finished end) {
      finished = end;
    }
  }
}
