package dev.spate.generator.internal.run;

import dev.spate.generator.ByteAppender;
import dev.spate.generator.EventBatch;
import dev.spate.generator.FieldAppender;
import dev.spate.generator.Header;
import dev.spate.generator.HeaderAppender;
import dev.spate.generator.Topic;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of several lanes in the order of the output, without a copy of their bytes. The lanes
 * of a flow alternate every few records, and this gives a sink long ranges all the same.
 */
final class MergedBatch implements EventBatch {
  private static final int CAPACITY = 1024;

  private final LaneQueue[] queues;
  private int[] lanes = new int[CAPACITY];
  private int[] entries = new int[CAPACITY];
  private int size;

  MergedBatch(List<LaneQueue> queues) {
    this.queues = queues.toArray(LaneQueue[]::new);
  }

  /** Whether to take another event. Its followers are taken in any case. */
  boolean hasRoom() {
    return size < CAPACITY;
  }

  /** Adds an entry of a lane's current batch, which must stay current until {@link #drainTo}. */
  void add(int lane, int entry) {
    if (size == lanes.length) {
      lanes = Arrays.copyOf(lanes, 2 * size);
      entries = Arrays.copyOf(entries, 2 * size);
    }
    lanes[size] = lane;
    entries[size++] = entry;
  }

  void drainTo(LaneMerger.Receiver receiver) {
    if (size > 0) {
      receiver.write(this, 0, size);
      size = 0;
    }
  }

  private RecordBuffer batch(int record) {
    return queues[lanes[record]].batch;
  }

  @Override
  public Topic topic(int record) {
    return batch(record).topic(entries[record]);
  }

  @Override
  public long timeMicros(int record) {
    return batch(record).timeMicros(entries[record]);
  }

  @Override
  public long timestampMillis(int record) {
    return batch(record).timestampMillis(entries[record]);
  }

  @Override
  public byte @Nullable [] key(int record) {
    return batch(record).key(entries[record]);
  }

  @Override
  public byte @Nullable [] value(int record) {
    return batch(record).value(entries[record]);
  }

  @Override
  public boolean appendKey(int record, ByteAppender out) {
    return batch(record).appendKey(entries[record], out);
  }

  @Override
  public boolean appendValue(int record, ByteAppender out) {
    return batch(record).appendValue(entries[record], out);
  }

  @Override
  public void appendHeaders(int record, HeaderAppender out) {
    batch(record).appendHeaders(entries[record], out);
  }

  @Override
  public boolean isJson(int record) {
    return batch(record).isJson(entries[record]);
  }

  @Override
  public List<Header> headers(int record) {
    return batch(record).headers(entries[record]);
  }

  @Override
  public boolean appendFields(int record, FieldAppender out) {
    return batch(record).appendFields(entries[record], out);
  }

  @Override
  public EventBatch readable() {
    return queues[0].batch.hasSchema ? EventBatch.super.readable() : this;
  }

  @Override
  public void appendLines(int from, int to, ByteAppender out) {
    for (int first = from, end; first < to; first = end) {
      end = first + 1;
      while (end < to && lanes[end] == lanes[first] && entries[end] == entries[end - 1] + 1) {
        end++;
      }
      batch(first).appendLines(entries[first], entries[end - 1] + 1, out);
    }
  }
}
