package dev.spate.generator.internal.run;

import static dev.spate.generator.internal.plan.Emitter.NO_KEY;
import static dev.spate.generator.internal.plan.Emitter.NO_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spate.generator.ByteAppender;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Fault;
import dev.spate.generator.FieldAppender;
import dev.spate.generator.Header;
import dev.spate.generator.HeaderAppender;
import dev.spate.generator.Topic;
import dev.spate.generator.internal.plan.BlockEmitter;
import dev.spate.generator.internal.plan.Emitter;
import dev.spate.generator.internal.plan.FaultSelector;
import dev.spate.generator.internal.plan.FieldMarker;
import dev.spate.generator.internal.text.Bytes;
import dev.spate.generator.internal.value.Eval;
import dev.spate.generator.internal.value.EventBlock;
import dev.spate.generator.internal.value.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records in the order of the output, in arrays that are reused. It also holds entries that are not
 * sent but must be merged in order: a dropped event, a step that sent nothing, and a failure.
 */
public final class RecordBuffer implements EventBatch {
  private static final int KIND = 15;
  private static final byte[] NULL = "null".getBytes(UTF_8);

  long[] due = {};
  final boolean hasSchema;
  public int size;
  private final TopicEmitter[] outputs;
  private int[] sourceNumbers = {};
  private long[] index = {};

  /** For each entry, its {@link TopicEmitter}'s number, above a byte of kind and flags. */
  private int[] tags = {};

  // Few records need these, and only theirs are written.
  private long[] lateTime = {};
  private long[] timestamp = {};
  private final boolean hasHeaders;
  private boolean allPlain;

  // Entry i has the bytes from end[i] to end[i + 1]. A value's last byte is a line break.
  private int[] valueEnd = {};
  private int[] keyEnd = {};
  private int[] headerEnd = {};
  private final Bytes values = new Bytes();
  private final Bytes keys = new Bytes();
  private final Bytes headers = new Bytes();
  private final int maxBytes;
  private @Nullable Throwable failure;

  RecordBuffer(TopicEmitter[] outputs, int capacity) {
    this.outputs = outputs;
    maxBytes = 64 * capacity;
    hasHeaders = Stream.of(outputs).map(TopicEmitter::emitter).anyMatch(Emitter::writesHeaders);
    hasSchema = Stream.of(outputs).map(TopicEmitter::topic).anyMatch(Topic::hasSchema);
    makeRoom(capacity);
  }

  private void makeRoom(int entries) {
    int room = entries + 1; // For a failure.
    due = Arrays.copyOf(due, room);
    sourceNumbers = Arrays.copyOf(sourceNumbers, room);
    index = Arrays.copyOf(index, room);
    lateTime = Arrays.copyOf(lateTime, room);
    timestamp = Arrays.copyOf(timestamp, room);
    tags = Arrays.copyOf(tags, room);
    valueEnd = Arrays.copyOf(valueEnd, room + 1);
    keyEnd = Arrays.copyOf(keyEnd, room + 1);
    headerEnd = Arrays.copyOf(headerEnd, room + 1);
  }

  public void clear() {
    size = 0;
    allPlain = true;
    values.size(0);
    keys.size(0);
    headers.size(0);
  }

  boolean hasRoomForBytes() {
    return values.size() + keys.size() + headers.size() < maxBytes;
  }

  /** Says where the next entry stands in the order of the output. */
  public void begin(long dueMicros, int sourceNumber, long sourceIndex) {
    due[size] = dueMicros;
    sourceNumbers[size] = sourceNumber;
    index[size] = sourceIndex;
  }

  /** Writes the record of the event whose index and time are in the frame. */
  void add(TopicEmitter output, Frame frame) {
    close(write(output, frame));
  }

  /** Adds a range of a block's events as plain records. */
  void add(
      TopicEmitter output,
      int sourceNumber,
      BlockEmitter emitter,
      EventBlock block,
      int from,
      int to) {
    int end = size + to - from;
    emitter.values().write(block, from, to, values, valueEnd, size + 1);
    emitter.keys().write(block, from, to, keys, keyEnd, size + 1);
    if (hasHeaders) {
      emitter.headers().write(block, from, to, headers, headerEnd, size + 1);
    }
    if (output.emitter().timestamp() != null) {
      for (int row = from; row < to; row++) {
        timestamp[size + row - from] =
            Math.max(NO_TIMESTAMP, emitter.timestamp().at(block.cells, row));
      }
    }
    System.arraycopy(block.cells, EventBlock.DUE.first() + from, due, size, to - from);
    System.arraycopy(block.cells, EventBlock.INDEX.first() + from, index, size, to - from);
    Arrays.fill(sourceNumbers, size, end, sourceNumber);
    Arrays.fill(tags, size, end, (output.number() << 8) | emitter.missing());
    size = end;
  }

  /** Writes an event with a fault, whose details {@code draw} decides. */
  void addSpoiled(TopicEmitter output, Frame frame, long timeMicros, Fault fault, long draw) {
    if (fault == Fault.DROP) {
      end(EntryKind.DROPPED);
      return;
    }
    int start = values.size();
    int flags = write(output, frame);
    lateTime[size] = timeMicros;
    if ((fault == Fault.MALFORMED || fault == Fault.TOMBSTONE) && (flags & NO_VALUE) != 0) {
      end(flags); // A tombstone has nothing left to spoil.
      return;
    }
    if (fault == Fault.TOMBSTONE) {
      values.size(start);
      values.append(NULL);
      values.append('\n');
      flags |= NO_VALUE;
    } else if (fault == Fault.MALFORMED) {
      values.size(values.size() - 1);
      FaultSelector.cutShort(values, start, output.topic().valueSchema() != null, draw);
      values.append('\n');
    }
    end(flags | EntryKind.of(fault));
    if (fault == Fault.DUPLICATE) {
      addFollower(output, frame.withItemsUncounted());
    }
  }

  /** Writes a record that stands with the last entry in the order of the output. */
  void addFollower(TopicEmitter output, Frame frame) {
    if (size + 2 > due.length) {
      makeRoom(2 * size);
    }
    begin(due[size - 1], sourceNumbers[size - 1], index[size - 1]);
    end(write(output, frame) | EntryKind.FOLLOWER);
  }

  private int write(TopicEmitter output, Frame frame) {
    Emitter emitter = output.emitter();
    int flags = emitter.parts().code().write(frame, values, keys, headers);
    if ((flags & NO_VALUE) != 0) {
      values.append(NULL);
    }
    values.append('\n');
    Eval timestampMillis = emitter.timestamp();
    if (timestampMillis != null) {
      timestamp[size] = Math.max(NO_TIMESTAMP, timestampMillis.eval(frame));
    }
    return (output.number() << 8) | flags;
  }

  /** Ends an entry that is not a plain record. */
  void end(int tag) {
    allPlain = false;
    close(tag);
  }

  private void close(int tag) {
    tags[size++] = tag;
    valueEnd[size] = values.size();
    keyEnd[size] = keys.size();
    if (hasHeaders) {
      headerEnd[size] = headers.size();
    }
  }

  boolean allPlain() {
    return allPlain;
  }

  private TopicEmitter output(int record) {
    return outputs[tags[record] >>> 8];
  }

  void fail(Throwable cause) {
    failure = cause;
    end(EntryKind.FAILED);
  }

  RuntimeException failure() {
    if (failure instanceof Error error) {
      throw error;
    }
    return (RuntimeException) requireNonNull(failure);
  }

  public int kind(int entry) {
    return tags[entry] & KIND;
  }

  /** Whether an entry comes no later in the output than one of another batch. */
  boolean precedes(int entry, RecordBuffer other, int otherEntry) {
    if (due[entry] != other.due[otherEntry]) {
      return due[entry] < other.due[otherEntry];
    }
    return sourceNumbers[entry] != other.sourceNumbers[otherEntry]
        ? sourceNumbers[entry] < other.sourceNumbers[otherEntry]
        : index[entry] <= other.index[otherEntry];
  }

  @Override
  public Topic topic(int record) {
    return output(record).topic();
  }

  @Override
  public long timeMicros(int record) {
    return kind(record) == EntryKind.LATE ? lateTime[record] : due[record];
  }

  @Override
  public long timestampMillis(int record) {
    return output(record).emitter().timestamp() == null ? NO_TIMESTAMP : timestamp[record];
  }

  @Override
  public byte @Nullable [] key(int record) {
    return (tags[record] & NO_KEY) != 0
        ? null
        : Arrays.copyOfRange(keys.array(), keyEnd[record], keyEnd[record + 1]);
  }

  @Override
  public byte @Nullable [] value(int record) {
    return (tags[record] & NO_VALUE) != 0
        ? null
        : Arrays.copyOfRange(values.array(), valueEnd[record], valueEnd[record + 1] - 1);
  }

  @Override
  public boolean appendKey(int record, ByteAppender out) {
    boolean present = (tags[record] & NO_KEY) == 0;
    if (present) {
      out.append(keys.array(), keyEnd[record], keyEnd[record + 1] - keyEnd[record]);
    }
    return present;
  }

  @Override
  public boolean appendValue(int record, ByteAppender out) {
    boolean present = (tags[record] & NO_VALUE) == 0;
    if (present) {
      out.append(values.array(), valueEnd[record], valueEnd[record + 1] - 1 - valueEnd[record]);
    }
    return present;
  }

  @Override
  public boolean isJson(int record) {
    return output(record).emitter().isJson() && kind(record) != EntryKind.MALFORMED;
  }

  @Override
  public List<Header> headers(int record) {
    List<Header> found = new ArrayList<>();
    appendHeaders(
        record,
        (name, value, from, length) ->
            found.add(
                new Header(name, value == null ? null : new String(value, from, length, UTF_8))));
    return List.copyOf(found);
  }

  @Override
  public void appendHeaders(int record, HeaderAppender out) {
    if (hasHeaders) {
      output(record).emitter().appendHeaders(headers, headerEnd[record + 1], out);
    }
  }

  @Override
  public boolean appendFields(int record, FieldAppender out) {
    if (!(output(record).emitter().parts().original() instanceof FieldMarker marker)) {
      return EventBatch.super.appendFields(record, out);
    }
    boolean hasFields = (tags[record] & NO_VALUE) == 0 && isJson(record);
    if (hasFields) {
      marker.appendFields(values, headers, headerEnd[record], out);
    }
    return hasFields;
  }

  @Override
  public EventBatch readable() {
    return hasSchema ? EventBatch.super.readable() : this;
  }

  @Override
  public void appendLines(int from, int to, ByteAppender out) {
    out.append(values.array(), valueEnd[from], valueEnd[to] - valueEnd[from]);
  }
}
