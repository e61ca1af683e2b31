package dev.spate.service.http;

import dev.spate.generator.SpateException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The requests that are made and not yet accepted. One thread adds them and the event loop takes
 * them. A fast server needs many, so that the thread which makes them is seldom woken. A slow one
 * needs few, so that a stop is prompt.
 */
final class PostBacklog {
  /** The backlog is what the server accepts in this time. */
  static final long PERIOD_MILLIS = 100;

  private static final int MAX_REQUESTS = 4096;
  private static final long MAX_BYTES = 64 << 20;

  private final ArrayDeque<Post> fresh = new ArrayDeque<>();
  private final Set<Post> taken = new HashSet<>();
  private final Runnable onRefill;
  private final int least;
  private int limit;
  private long bytes;
  private int removedLately;
  private boolean ranDry = true;
  private boolean abandoned;

  /** {@code onRefill} is called when a request comes after {@link #take} has found none. */
  PostBacklog(int concurrency, Runnable onRefill) {
    this.onRefill = onRefill;
    least = 4 * concurrency;
    limit = least;
  }

  synchronized void resize() {
    limit = Math.max(least, Math.min(removedLately, MAX_REQUESTS));
    removedLately = 0;
    notifyAll();
  }

  /** If that fills the backlog, waits until half of it is gone. */
  synchronized void add(Post post) {
    fresh.add(post);
    bytes += post.body.length;
    if (ranDry) {
      ranDry = false;
      onRefill.run();
    }
    if (size() >= limit || bytes >= MAX_BYTES) {
      await(this::isHalfEmpty);
    }
  }

  /**
   * The next request, or null if there is none or enough are taken. A frequent key's requests pile
   * up among the taken, so with a cap each of its answers lets a few other keys through. With no
   * cap those go in a burst and it then goes alone, and {@code bench http} is a third slower.
   */
  synchronized @Nullable Post take() {
    if (taken.size() >= Math.max(least, limit / 4)) {
      return null;
    }
    Post post = fresh.poll();
    ranDry = post == null;
    if (post != null) {
      taken.add(post);
    }
    return post;
  }

  synchronized void remove(Post post) {
    taken.remove(post);
    bytes -= post.body.length;
    removedLately++;
    if (isHalfEmpty()) {
      notifyAll();
    }
  }

  private boolean isHalfEmpty() {
    return size() <= limit / 2 && bytes <= MAX_BYTES / 2;
  }

  synchronized int size() {
    return fresh.size() + taken.size();
  }

  /** The earliest event that is not wholly accepted. There must be one. */
  synchronized long firstEvent() {
    return Stream.concat(fresh.stream(), taken.stream())
        .mapToLong(post -> post.firstEvent)
        .min()
        .orElseThrow();
  }

  synchronized void awaitEmpty() {
    await(() -> size() == 0);
  }

  /** Ends all waiting, now and later. */
  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }

  synchronized boolean isAbandoned() {
    return abandoned;
  }

  private void await(BooleanSupplier condition) {
    try {
      while (!abandoned && !condition.getAsBoolean()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SpateException("the run was interrupted", e);
    }
  }
}
