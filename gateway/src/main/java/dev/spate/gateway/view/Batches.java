package dev.spate.gateway.view;

import dev.spate.analytics.RowMapper;
import dev.spate.generator.SpateException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.ControlRecordType;
import org.apache.kafka.common.record.EndTransactionMarker;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.MemoryRecordsBuilder;
import org.apache.kafka.common.record.MutableRecordBatch;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.utils.BufferSupplier;
import org.apache.kafka.common.utils.ByteBufferOutputStream;
import org.apache.kafka.common.utils.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Turns one partition's fetched batches into a view's, much as compaction would: offsets, producers
 * and transaction markers stay, and records go missing.
 */
final class Batches {
  private static final ThreadLocal<BufferSupplier> BUFFERS =
      ThreadLocal.withInitial(BufferSupplier::create);

  private final View view;
  private final RowMapper mapper;
  private final LeftOut leftOut;
  private final int partition;
  private final long from;
  private final int maxBytes;
  private final ByteBufferOutputStream out = new ByteBufferOutputStream(1024);

  /** The last offsets that were looked at, and that were given a record. */
  private long reached;

  private long given;
  private int leaderEpoch;

  Batches(View view, RowMapper mapper, LeftOut leftOut, int partition, long from, int maxBytes) {
    this.view = view;
    this.mapper = mapper;
    this.leftOut = leftOut;
    this.partition = partition;
    this.from = from;
    this.maxBytes = maxBytes;
    reached = from - 1;
    given = from - 1;
  }

  MemoryRecords rewrite(MemoryRecords source) {
    out.ensureRemaining(Math.min(maxBytes, source.sizeInBytes() / 2));
    Iterator<MutableRecordBatch> batches = source.batchIterator();
    while (batches.hasNext() && !isFull()) {
      MutableRecordBatch batch = batches.next();
      batch.ensureValid(); // A new checksum would vouch for damaged bytes.
      if (batch.lastOffset() < from) {
        continue;
      }
      leaderEpoch = batch.partitionLeaderEpoch();
      if (!batch.isControlBatch()) {
        rewrite(batch, batches.hasNext());
        continue;
      }
      reached = batch.lastOffset();
      if (batch.iterator().hasNext()) { // Compaction empties a marker before it removes it.
        batch.writeTo(out);
        given = reached;
      }
    }
    if (given < reached) {
      markProgress();
    }
    return MemoryRecords.readableRecords(out.buffer().flip());
  }

  private void rewrite(RecordBatch batch, boolean moreFollow) {
    MemoryRecordsBuilder kept = null;
    try (CloseableIterator<Record> records = batch.streamingIterator(BUFFERS.get())) {
      while (records.hasNext() && !isFull()) {
        Record record = records.next();
        if (record.offset() < from) {
          continue;
        }
        reached = record.offset();
        ByteBuffer value = record.hasValue() ? evaluate(batch, record) : null;
        if (value != null || !record.hasValue()) {
          kept = kept == null ? like(batch) : kept;
          kept.appendWithOffset(reached, record.timestamp(), record.key(), value, record.headers());
          given = reached;
        }
      }
    }
    reached = isFull() ? reached : batch.lastOffset();
    if (kept != null) {
      if (moreFollow) { // The reply's last offset may be needed for markProgress.
        kept.overrideLastOffset(reached);
      }
      kept.close();
    }
  }

  private boolean isFull() {
    return out.position() >= maxBytes;
  }

  private @Nullable ByteBuffer evaluate(RecordBatch batch, Record record) {
    try {
      return mapper.apply(record.value(), () -> envelope(batch, record));
    } catch (SpateException e) {
      leftOut.add(view, partition, record.offset(), String.valueOf(e.getMessage()));
      return null;
    }
  }

  private ConsumerRecord<?, ?> envelope(RecordBatch batch, Record record) {
    return new ConsumerRecord<>(
        view.source(),
        partition,
        record.offset(),
        record.timestamp(),
        batch.timestampType(),
        record.keySize(),
        record.valueSize(),
        record.key(),
        record.value(),
        new RecordHeaders(record.headers()),
        Optional.empty());
  }

  private MemoryRecordsBuilder like(RecordBatch batch) {
    boolean stampedByBroker = batch.timestampType() == TimestampType.LOG_APPEND_TIME;
    return new MemoryRecordsBuilder(
        out,
        RecordBatch.MAGIC_VALUE_V2,
        Compression.NONE,
        stampedByBroker ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME,
        batch.baseOffset(),
        batch.maxTimestamp(),
        batch.producerId(),
        batch.producerEpoch(),
        batch.baseSequence(),
        batch.isTransactional(),
        false,
        batch.partitionLeaderEpoch(),
        Integer.MAX_VALUE);
  }

  /**
   * Ends the reply with the commit marker of no producer, which clients step over and count as
   * read. librdkafka takes a reply of empty batches for a record that is too large: it doubles its
   * fetch size each time, and fails on the eleventh.
   */
  private void markProgress() {
    try (MemoryRecordsBuilder marker =
        new MemoryRecordsBuilder(
            out,
            RecordBatch.MAGIC_VALUE_V2,
            Compression.NONE,
            TimestampType.CREATE_TIME,
            reached,
            RecordBatch.NO_TIMESTAMP,
            RecordBatch.NO_PRODUCER_ID,
            RecordBatch.NO_PRODUCER_EPOCH,
            RecordBatch.NO_SEQUENCE,
            false,
            true,
            leaderEpoch,
            Integer.MAX_VALUE)) {
      marker.appendControlRecord(
          RecordBatch.NO_TIMESTAMP,
          ControlRecordType.COMMIT,
          new EndTransactionMarker(ControlRecordType.COMMIT, 0).serializeValue());
    }
  }
}
