package dev.spate.generator.internal.run;

import dev.spate.generator.internal.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/** Holds a live run to its schedule, and measures how far behind it falls. */
public final class Pacer {
  /** A busy run sends this often, and not once for each event. */
  private static final long TICK_MICROS = 1000;

  private static final long LONGEST_SLEEP_MICROS = 50_000;

  // The wall clock is read once, so that setting it later causes no burst or pause.
  private final long launchMicros = Times.micros(Instant.now());
  private final long launchNanos = System.nanoTime();
  private long leastBacklog = Long.MAX_VALUE;
  private long greatestLag;

  /** When the event in hand began to be late. */
  private volatile long lateSince = Long.MAX_VALUE;

  public long launchMicros() {
    return launchMicros;
  }

  public long nowMicros() {
    return launchMicros + (System.nanoTime() - launchNanos) / 1000;
  }

  /** Sleeps toward {@code due}, briefly enough to notice a request to stop. */
  public void sleep(long due) {
    leastBacklog = 0;
    lateSince = Long.MAX_VALUE;
    LockSupport.parkNanos(
        1000 * Math.max(TICK_MICROS, Math.min(due - nowMicros(), LONGEST_SLEEP_MICROS)));
  }

  /**
   * Notes how overdue the next event is, and returns the lag. A run that starts in the past is
   * overdue from the outset, so only growth of the backlog counts as lag.
   */
  public long lag(long due, long now) {
    long backlogMicros = now - due;
    leastBacklog = Math.min(leastBacklog, backlogMicros);
    greatestLag = Math.max(greatestLag, backlogMicros - leastBacklog);
    lateSince = due + leastBacklog;
    return backlogMicros - leastBacklog;
  }

  /** Any thread may ask. It goes on growing while the sink blocks. */
  public Duration currentLag() {
    return Duration.of(Math.max(0, nowMicros() - lateSince), ChronoUnit.MICROS);
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - launchNanos);
  }

  public Duration greatestLag() {
    return Duration.of(greatestLag, ChronoUnit.MICROS);
  }
}
