package dev.spate.jdbc.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.spate.generator.EventBatch;
import dev.spate.generator.SpateException;
import dev.spate.generator.Topic;
import dev.spate.generator.TransactionalSink;
import dev.spate.jdbc.Database;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Sends a run to a table for each topic. A thread of its own writes one buffer of rows while the
 * run fills the next, so that neither the database nor the generator waits.
 */
public final class DatabaseSink implements TransactionalSink {
  private static final Duration DATASET_COMMITS = Duration.ofSeconds(1);

  /** A live run also commits whenever it is idle. */
  private static final Duration LIVE_COMMITS = Duration.ofMillis(100);

  /**
   * PostgreSQL can reuse the space of an updated row only after the commit. With longer
   * transactions more updates move to another page, and are slower (spate bench database).
   */
  private static final int LIVE_CHANGES = 5_000;

  /** Whether a commit follows a buffer. */
  private enum Commit {
    NO,
    UNLESS_PARENTS_ARE_AWAITED,
    YES
  }

  private final TableLoad load;
  private final OldRows oldRows;
  private final List<String> notes;
  private final ExecutorService writer = Executors.newSingleThreadExecutor();
  private PendingRows filling;

  /** The buffers that were handed over, each once it is empty again. The oldest comes first. */
  private final Queue<CompletableFuture<PendingRows>> handedOver = new ArrayDeque<>();

  /** The last of those. */
  private CompletableFuture<PendingRows> writing;

  private boolean begun;
  private boolean live;
  private volatile boolean aborted;
  private boolean failed;
  private long records;
  private long events;
  private long recordsOfEvents;
  private long eventsHandedOver;
  private long lastCommitNanos = System.nanoTime();
  private volatile long committedRecords;
  private volatile long committedEvents;

  /** Connects, and refuses tables that the topics do not fit. */
  public DatabaseSink(Database database, List<Topic> topics, OldRows oldRows) {
    this.oldRows = oldRows;
    load = new TableLoad(database);
    try {
      notes = load.open(topics, oldRows);
    } catch (RuntimeException e) {
      load.close();
      throw e;
    }
    filling = load.newBuffer();
    writing = completedFuture(load.newBuffer());
    handedOver.add(completedFuture(load.newBuffer()));
    handedOver.add(writing);
  }

  @Override
  public boolean readsFields() {
    return true;
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  @Override
  public void begin(boolean live) {
    begun = true;
    this.live = live;
  }

  @Override
  public void write(EventBatch batch, int from, int to) {
    for (int record = from; record < to; record++) {
      records++;
      filling.add(batch, record);
      if (filling.isFull()) {
        handOver(Commit.NO);
      }
    }
    if (!begun) { // Not a run of a template, so each record is an event.
      reached(records);
    }
  }

  @Override
  public void reached(long events) {
    this.events = events;
    recordsOfEvents = records;
    long since = System.nanoTime() - lastCommitNanos;
    boolean isDue = since >= (live ? LIVE_COMMITS : DATASET_COMMITS).toNanos();
    boolean isLong = live && events - eventsHandedOver >= LIVE_CHANGES && load.updatesRows();
    if ((isDue || isLong) && mayCommit()) {
      handOver(live ? Commit.YES : Commit.UNLESS_PARENTS_ARE_AWAITED);
    }
  }

  @Override
  public void idle() {
    if (writing.isDone()) {
      await(writing);
      if (mayCommit()) {
        handOver(Commit.YES);
      }
    }
  }

  private boolean mayCommit() {
    return events > eventsHandedOver && (live || oldRows != OldRows.REMOVE);
  }

  private void handOver(Commit commit) {
    PendingRows full = filling;
    long recordsThen = records;
    long eventsThen = events;
    if (commit != Commit.NO) {
      eventsHandedOver = events;
      lastCommitNanos = System.nanoTime();
    }
    Runnable task =
        () -> {
          load.write(full);
          if (commit == Commit.YES
              || (commit == Commit.UNLESS_PARENTS_ARE_AWAITED && !load.awaitsParents())) {
            commit(recordsThen, eventsThen);
          }
        };
    writing = writing.thenRunAsync(task, writer).thenApply(done -> full);
    handedOver.add(writing);
    filling = await(handedOver.remove());
  }

  private void commit(long recordsThen, long eventsThen) {
    try {
      load.commit();
    } catch (SpateException e) {
      if (e.getCause() instanceof SQLException cause) {
        if (SqlDialect.hasState(cause, SqlDialect.UNCERTAIN)) {
          throw new SpateException(
              "%s; if it went through, %s more events are committed, so add that to --skip"
                  .formatted(e.getMessage(), eventsThen - committedEvents),
              cause);
        } else if (aborted && load.awaitsParents() && SqlDialect.hasState(cause, "23503")) {
          throw new SpateException(
              "stopped while rows were waiting for their parents, so those since the last commit were undone",
              cause);
        }
      }
      throw e;
    }
    committedRecords = recordsThen;
    committedEvents = eventsThen;
  }

  private PendingRows await(CompletableFuture<PendingRows> write) {
    try {
      return write.join();
    } catch (CompletionException e) {
      failed = true;
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw e;
    }
  }

  @Override
  public void abort() {
    aborted = true;
  }

  @Override
  public long delivered() {
    return committedRecords;
  }

  @Override
  public long committedEvents() {
    return committedEvents;
  }

  /** A run that was stopped between two events keeps them, unless it was to replace old rows. */
  @Override
  public void close() {
    try (load) {
      if (!failed) {
        boolean keepsPart =
            events > 0 && records == recordsOfEvents && (live || oldRows != OldRows.REMOVE);
        if (!aborted || keepsPart) {
          handOver(Commit.YES);
        }
        await(writing);
      }
    } finally {
      writer.shutdown();
    }
  }
}
