package dev.spate.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.spate.generator.BadInputException;
import dev.spate.generator.EventBatch;
import dev.spate.generator.EventByEventSink;
import dev.spate.generator.SpateException;
import dev.spate.generator.Topic;
import dev.spate.service.sink.AttendedSink;
import dev.spate.service.sink.UnfinishedRunException;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns records into requests, which a {@link PostQueue} sends. */
final class HttpSink implements EventByEventSink, AttendedSink {
  private static final byte[] TOMBSTONE = "null".getBytes(UTF_8);
  private static final int FULL_BATCH_BYTES = 8 << 20;
  private static final long LINGER_NANOS = Duration.ofMillis(100).toNanos();

  private final Endpoint endpoint;
  private final @Nullable Long batchSize;
  private final int concurrency;
  private final PostHeaders headers;
  private final PostQueue queue;

  /** The batches that are still filling, the oldest first. */
  private final Map<Group, Lines> open = new LinkedHashMap<>();

  /** The latest batch of each group that was sent before it was full. */
  private final Map<Group, Post> sentEarly = new HashMap<>();

  private long event = TABLE_ROW;
  private long recordInEvent;
  private boolean numbered;
  private @Nullable Long dueNanos;
  private long sentEarlyNanos = System.nanoTime();
  private boolean closed;

  private record Group(String topic, @Nullable Integer sequence) {}

  /** A batch, which is known by its first record. */
  private final class Lines {
    final long firstEvent = event;
    final @Nullable Long due = dueNanos;
    final ByteArrayOutputStream body = new ByteArrayOutputStream();
    final HttpHeaders head;
    final byte[] place;
    int count;

    Lines(HttpHeaders head, byte[] place) {
      this.head = head;
      this.place = place;
    }
  }

  HttpSink(Endpoint endpoint, @Nullable Long batchSize, int concurrency, Patience patience) {
    this.endpoint = endpoint;
    this.batchSize = batchSize;
    this.concurrency = concurrency;
    headers = new PostHeaders(endpoint.headers);
    queue = new PostQueue(endpoint, concurrency, patience);
  }

  @Override
  public void beginEvent(long number, long overdueMicros) {
    numbered = true;
    if (overdueMicros != NOT_LIVE) {
      dueNanos = System.nanoTime() - 1000 * overdueMicros; // Before either of the waits below.
      idle(); // A busy live run is never idle, but its batches should not linger either.
    }
    if (number != event) {
      if (event == TABLE_ROW) { // Events refer to the rows, so those must have arrived.
        flush();
        queue.awaitEmpty();
        throwIfFailed();
      }
      event = number;
      recordInEvent = 0;
    }
  }

  @Override
  public void write(EventBatch encoded, int from, int to) {
    EventBatch batch = encoded.readable();
    for (int record = from; record < to; record++, recordInEvent++) {
      Topic topic = batch.topic(record);
      byte[] key = batch.key(record);
      byte[] value = batch.value(record);
      // A record that a fault has spoiled still claims to be JSON.
      boolean isJson = value == null || !topic.columns().isEmpty() || batch.isJson(record);
      byte[] body = requireNonNullElse(value, TOMBSTONE);
      Integer sequence = sequence(key);
      key = requireNonNullElse(key, new byte[0]);
      if (batchSize == null) {
        HttpHeaders head = headers.ofRecord(batch, record, key, isJson);
        PostHeaders.seal(head, place(batch, record, key), body);
        send(new Post(event, sequence, 1, endpoint.target(topic.name()), head, body), dueNanos);
      } else {
        Group group = new Group(topic.name(), sequence);
        Lines lines = open.get(group);
        if (lines == null) {
          lines = new Lines(headers.ofLines(topic, isJson), place(batch, record, key));
        }
        addLine(lines, body, topic);
        if (lines.count == batchSize || lines.body.size() >= FULL_BATCH_BYTES) {
          open.remove(group);
          send(group, lines);
        } else if (lines.count == 1) {
          open.put(group, lines);
        }
      }
      throwIfFailed();
    }
  }

  /** A batch holds many keys, so for batches the keys are dealt into as many groups as can run. */
  private @Nullable Integer sequence(byte @Nullable [] key) {
    if (concurrency == 1) {
      return 0;
    } else if (key == null) {
      return null;
    }
    int hash = Arrays.hashCode(key);
    return batchSize == null ? hash : Math.floorMod(hash, concurrency);
  }

  /** What tells a record from any other with the same value. */
  private byte[] place(EventBatch batch, int record, byte[] key) {
    byte[] topic = batch.topic(record).name().getBytes(UTF_8);
    return ByteBuffer.allocate(3 * Long.BYTES + topic.length + key.length)
        .putLong(event)
        .putLong(recordInEvent)
        .putLong(batch.timeMicros(record))
        .put(topic)
        .put(key)
        .array();
  }

  private static void addLine(Lines lines, byte[] value, Topic topic) {
    for (byte next : value) {
      if (next == '\n' || next == '\r') {
        throw new BadInputException(
            "a value of topic %s has a line break, so it cannot be a line; leave out --batch"
                .formatted(topic.name()));
      }
    }
    lines.body.writeBytes(value);
    lines.body.write('\n');
    lines.count++;
  }

  private Post send(Group group, Lines lines) {
    byte[] body = lines.body.toByteArray();
    PostHeaders.seal(lines.head, lines.place, body);
    String target = endpoint.target(group.topic());
    Post post = new Post(lines.firstEvent, group.sequence(), lines.count, target, lines.head, body);
    send(post, lines.due);
    return post;
  }

  private void send(Post post, @Nullable Long due) {
    post.dueNanos = due;
    queue.add(post);
  }

  @Override
  public void idle() {
    if (System.nanoTime() - sentEarlyNanos > LINGER_NANOS) {
      sendEarly();
    }
    throwIfFailed();
  }

  /** A batch that could only wait behind an earlier one keeps filling, so that no queue grows. */
  private void sendEarly() {
    sentEarly.values().removeIf(post -> post.accepted || post.sequence == null);
    for (Iterator<Map.Entry<Group, Lines>> all = open.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<Group, Lines> next = all.next();
      if (!sentEarly.containsKey(next.getKey())) {
        sentEarly.put(next.getKey(), send(next.getKey(), next.getValue()));
        all.remove();
      }
    }
    sentEarlyNanos = System.nanoTime();
  }

  @Override
  public void flush() {
    open.forEach(this::send);
    open.clear();
  }

  private void throwIfFailed() {
    if (queue.hasFailed()) {
      close(); // Waits for the answers on their way, and then throws with where to resume.
    }
  }

  @Override
  public void onNotice(Consumer<String> listener) {
    queue.onNotice(listener);
  }

  @Override
  public void hurry() {
    queue.hurry();
  }

  @Override
  public long delivered() {
    return queue.delivered();
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    PostQueue.Failure failure;
    try (queue) {
      flush(); // After a failure nothing is sent, but the queue learns of all that is missing.
      failure = queue.finish();
    }
    if (failure != null) {
      throw numbered
          ? new UnfinishedRunException(failure.message(), Math.max(0, failure.firstMissing()))
          : new SpateException(failure.message());
    }
  }
}
