package dev.spate.analytics;

import dev.spate.analytics.source.NarrowSchemaException;
import dev.spate.analytics.source.TopicStream;
import dev.spate.generator.SpateException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.jspecify.annotations.Nullable;

/** A query that keeps running. Any thread may call it. */
public final class FollowedQuery implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(20);
  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

  private final Catalog catalog;
  private final Statement statement;
  private final List<TopicStream> sources;
  private final Destination destination;
  private final StreamingQuery query;
  private final CompletableFuture<@Nullable SpateException> ended = new CompletableFuture<>();
  private volatile boolean stopping;
  private volatile boolean cancelled;
  private volatile boolean thrown;

  // Only the watching thread uses these.
  private @Nullable StreamingQueryProgress counted;
  private long dropped;
  private long reportedDropped;

  FollowedQuery(
      Catalog catalog,
      Statement statement,
      List<TopicStream> sources,
      Destination destination,
      StreamingQuery query) {
    this.catalog = catalog;
    this.statement = statement;
    this.sources = sources;
    this.destination = destination;
    this.query = query;
  }

  void startWatching(@Nullable Duration duration) {
    Thread watcher = new Thread(() -> ended.complete(watch(duration)), "spate-follow");
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Spark's own handle, which has the times of recent micro-batches. */
  public StreamingQuery streamingQuery() {
    return query;
  }

  /**
   * Whether a query that has ended did so on a fault. Spark stops one by interrupting it, and takes
   * an interrupted call to Kafka for a failure.
   */
  public static boolean hasFailed(StreamingQuery ended) {
    return ended.exception().isDefined()
        && Stream.of(InterruptedException.class, StoppedException.class)
            .allMatch(stop -> QueryFailures.cause(ended.exception().get(), stop) == null);
  }

  public boolean isRunning() {
    return !ended.isDone();
  }

  /** Waits until the destination has all that the topics held at the call. */
  public void catchUp() {
    try {
      // The first may be answered by a look at the topics that was under way already.
      query.processAllAvailable();
      query.processAllAvailable();
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      if (!(e instanceof StreamingQueryException)) {
        throw QueryFailures.translate(e, catalog.settings.connection);
      }
      await();
    }
  }

  /** Asks it to end once the micro-batch under way is delivered, and returns at once. */
  public void stop() {
    stopping = true;
  }

  /** Asks it to end without finishing the micro-batch under way, and returns at once. */
  public void cancel() {
    cancelled = true;
  }

  /** Waits for the end, and throws the {@link SpateException} that caused it, if one did. */
  public void await() {
    SpateException failure = ended.join();
    if (failure != null) {
      thrown = true;
      throw failure;
    }
  }

  /** {@link #stop}, then {@link #await}. */
  @Override
  public void close() {
    stop();
    SpateException failure = ended.join();
    if (failure != null && thrown) {
      // try-with-resources cannot suppress an exception under itself.
      throw new SpateException(String.valueOf(failure.getMessage()), failure.getCause());
    }
    await();
  }

  void awaitQuietly() {
    ended.join();
  }

  private @Nullable SpateException watch(@Nullable Duration duration) {
    try (statement) {
      try {
        run(duration);
      } finally {
        query.stop();
        destination.finish(query);
        report();
      }
      return null;
    } catch (Throwable failure) { // Whatever it is, whoever waits must hear of it.
      NarrowSchemaException narrow = QueryFailures.cause(failure, NarrowSchemaException.class);
      return QueryFailures.translate(
          narrow == null ? failure : explained(narrow), catalog.settings.connection);
    }
  }

  private void run(@Nullable Duration duration) throws StreamingQueryException {
    long begun = System.nanoTime();
    long reported = begun - BETWEEN_REPORTS.toNanos();
    while (!query.awaitTermination(TICK.toMillis())) {
      long now = System.nanoTime();
      countDropped();
      if (now - reported > BETWEEN_REPORTS.toNanos() && report()) {
        reported = now;
      }
      // The first micro-batch is always waited for, so that a short run still shows the backlog.
      boolean over =
          duration != null
              && Duration.ofNanos(now - begun).compareTo(duration) >= 0
              && query.lastProgress() != null;
      if (cancelled || ((stopping || over) && isBetweenBatches())) {
        return;
      }
    }
  }

  private boolean isBetweenBatches() {
    long busy = sources.stream().filter(TopicStream::shut).count();
    return busy == 0 || !query.status().isTriggerActive();
  }

  private void countDropped() {
    if (query.lastProgress() == counted) {
      return;
    }
    List<StreamingQueryProgress> recent = Arrays.asList(query.recentProgress());
    for (StreamingQueryProgress batch :
        recent.subList(recent.indexOf(counted) + 1, recent.size())) {
      for (StateOperatorProgress operator : batch.stateOperators()) {
        dropped += operator.numRowsDroppedByWatermark();
      }
      counted = batch;
    }
  }

  /** Returns whether there was anything new to say. */
  private boolean report() {
    countDropped();
    boolean late = dropped > reportedDropped;
    if (late) {
      reportedDropped = dropped;
      // Spark counts after it has merged the rows of a group.
      catalog.notice(
          "at least "
              + (dropped == 1 ? "1 row" : dropped + " rows")
              + " came too late for the watermark and "
              + (dropped == 1 ? "was" : "were")
              + " dropped");
    }
    return statement.reportSetAside() || late;
  }

  private SpateException explained(NarrowSchemaException narrow) {
    String option = narrow.topic() + "=" + statement.widen(narrow).ddl();
    return new SpateException(
        narrow.getMessage()
            + "; a running query cannot change its types, so start it with\n  --schema '"
            + option.replace("'", "'\\''")
            + "'");
  }
}
