package dev.spate.service.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.spate.generator.Run;
import dev.spate.generator.internal.http.Retries;
import dev.spate.generator.internal.text.Address;
import io.netty.channel.EventLoop;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends a bounded number of requests at once, keeps those of one sequence in order, and retries.
 * One thread adds requests. The private methods, and the fields that they change, belong to the
 * event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Timers end with the loop.
final class PostQueue implements AutoCloseable {
  private static final long NOTICE_GAP_NANOS = Duration.ofSeconds(5).toNanos();

  /** Every event before {@code firstMissing} was accepted. */
  record Failure(String message, long firstMissing) {}

  private final Endpoint endpoint;
  private final int concurrency;
  private final Patience patience;
  private final EventLoop loop =
      new NioEventLoopGroup(1, new DefaultThreadFactory("spate-http", true)).next();
  private final ConnectionPool connections;
  private final PostBacklog backlog;
  private final PostCounts counts = new PostCounts();

  /** For each sequence that has a request under way, those that wait behind it. */
  private final Map<Integer, ArrayDeque<Post>> behind = new HashMap<>();

  /** Under way is from the first attempt to the last, and on the wire is during an attempt. */
  private int underWay;

  private int onWire;
  private boolean lagExplained;
  private long holdUntilNanos = System.nanoTime();
  private long quietUntilNanos = holdUntilNanos;
  private volatile @Nullable String failure;
  private volatile long delivered;
  private volatile Consumer<String> notices = text -> {};

  /** Connects, so that a wrong address fails at once. */
  PostQueue(Endpoint endpoint, int concurrency, Patience patience) {
    this.endpoint = endpoint;
    this.concurrency = concurrency;
    this.patience = patience;
    backlog = new PostBacklog(concurrency, () -> loop.execute(this::startMore));
    try {
      connections = new ConnectionPool(endpoint, loop, patience.answer());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    loop.scheduleAtFixedRate(backlog::resize, 0, PostBacklog.PERIOD_MILLIS, MILLISECONDS);
  }

  /** Blocks while the backlog is full. */
  void add(Post post) {
    backlog.add(post);
  }

  private void startMore() {
    while (underWay < concurrency) {
      Post post = backlog.take();
      if (post == null) {
        return;
      }
      ArrayDeque<Post> waiting =
          post.sequence == null ? null : behind.putIfAbsent(post.sequence, new ArrayDeque<>(1));
      if (waiting == null) {
        underWay++;
        attempt(post);
      } else {
        waiting.add(post);
      }
    }
  }

  private void attempt(Post post) {
    long now = System.nanoTime();
    if (failure != null) {
      return;
    } else if (holdUntilNanos - now > 0) {
      loop.schedule(() -> attempt(post), holdUntilNanos - now, NANOSECONDS);
      return;
    } else if (post.dueNanos == null) {
      post.dueNanos = now;
    }
    onWire++;
    connections.send(post, reply -> answered(post, reply));
  }

  private void answered(Post post, PostReply reply) {
    if (backlog.isAbandoned()) {
      return; // Too late for the outcome.
    }
    onWire--;
    int status = reply.status();
    counts.count(status);
    if (status / 100 == 2) {
      confirm(post);
    } else if (status == PostReply.NONE || status == 429 || status / 100 == 5) {
      retry(post, reply);
    } else {
      fail(describe(post, reply));
    }
    if (failure != null && onWire == 0) {
      backlog.abandon();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the loop writes it.
  private void confirm(Post post) {
    counts.time(System.nanoTime() - requireNonNull(post.dueNanos));
    delivered += post.records;
    post.accepted = true;
    backlog.remove(post);
    Post next = post.sequence == null ? null : requireNonNull(behind.get(post.sequence)).poll();
    if (next == null) {
      behind.remove(post.sequence);
      underWay--;
    } else {
      explainIfKeyLimitsRate(next);
      attempt(next);
    }
    startMore();
  }

  /** A user whose live run falls behind would otherwise raise --concurrency, to no effect. */
  private void explainIfKeyLimitsRate(Post next) {
    if (!lagExplained
        && next.records == 1
        && underWay < concurrency
        && requireNonNull(behind.get(next.sequence)).size() >= concurrency
        && next.dueNanos != null
        && System.nanoTime() - next.dueNanos > Run.NOTABLE_LAG.toNanos()) {
      lagExplained = true;
      notices.accept(
          "a frequent key has fallen behind, since its events go one at a time to stay in order;"
              + " if that lasts, use --batch or a template with no key");
    }
  }

  private void retry(Post post, PostReply reply) {
    if ((reply.status() == 429 || reply.status() == 503) && delivered > post.deliveredAtFailure) {
      post.retries = 0; // The server limits the rate, and this request has only been unlucky.
    }
    post.deliveredAtFailure = delivered;
    lagExplained = true; // By the notices below.
    if (post.retries == patience.retries()) {
      fail("gave up after " + (post.retries + 1) + " attempts: " + describe(post, reply));
      return;
    }
    long now = System.nanoTime();
    Optional<Duration> asked = Retries.askedWait(reply.headers().get("Retry-After", ""));
    long hold = 1_000_000 * Math.min(asked.orElse(Duration.ZERO).toMillis(), Integer.MAX_VALUE);
    boolean holdsMuchLonger = hold - Math.max(0, holdUntilNanos - now) > NOTICE_GAP_NANOS;
    if (now + hold - holdUntilNanos > 0) {
      holdUntilNanos = now + hold;
    }
    long pause = Math.max(hold, patience.firstPause().toNanos() << post.retries++);
    if (failure == null && (now - quietUntilNanos >= 0 || holdsMuchLonger)) {
      quietUntilNanos = now + NOTICE_GAP_NANOS;
      notices.accept(
          String.format(
              Locale.ROOT, "trying again in %.2f s: %s", pause / 1e9, describe(post, reply)));
    }
    loop.schedule(() -> attempt(post), pause, NANOSECONDS);
  }

  private String describe(Post post, PostReply reply) {
    String what = post.records == 1 ? "" : "a batch that begins at ";
    what += post.firstEvent < 0 ? "a record" : "event " + post.firstEvent;
    String text = endpoint.quote(reply.text());
    if (reply.status() == PostReply.NONE) {
      return "no answer from %s to %s: %s".formatted(endpoint.name, what, text);
    } else if (reply.status() / 100 == 3) {
      String location = reply.headers().get("Location", "");
      String server = Address.withoutSecrets(location);
      text =
          "spate follows no redirect, so give the final URL"
              + (server.contains("://") ? ", at " + endpoint.quote(server) : "")
              + (location.endsWith("/") ? ", which ends in /" : "");
    }
    return "%s answered %s with %s%s"
        .formatted(endpoint.name, what, reply.status(), text.isEmpty() ? "" : ": " + text);
  }

  private void fail(String message) {
    if (failure == null) {
      failure = message;
    }
  }

  void hurry() {
    Runnable giveUp =
        () -> {
          if (backlog.size() > 0) {
            fail("stopped before " + endpoint.name + " had accepted the events in hand");
            backlog.abandon();
          }
        };
    synchronized (this) {
      if (!loop.isShuttingDown()) {
        long wait = patience.afterStop().toMillis();
        loop.scheduleAtFixedRate(giveUp, wait, PostBacklog.PERIOD_MILLIS, MILLISECONDS);
      }
    }
  }

  void onNotice(Consumer<String> listener) {
    notices = listener;
  }

  boolean hasFailed() {
    return failure != null;
  }

  long delivered() {
    return delivered;
  }

  /** Returns when every request is accepted, or after a failure when no answer is awaited. */
  void awaitEmpty() {
    backlog.awaitEmpty();
  }

  /** Waits for the answers and reports their counts. Gives null if every request was accepted. */
  @Nullable Failure finish() {
    awaitEmpty();
    return CompletableFuture.supplyAsync(this::outcome, loop).join();
  }

  private @Nullable Failure outcome() {
    counts.report().ifPresent(notices);
    String message = failure;
    return message == null ? null : new Failure(message, backlog.firstEvent());
  }

  @Override
  public synchronized void close() {
    loop.parent().shutdownGracefully(0, 0, MILLISECONDS);
  }
}
