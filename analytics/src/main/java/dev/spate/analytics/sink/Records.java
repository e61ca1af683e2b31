package dev.spate.analytics.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.Cells;
import dev.spate.analytics.source.Metadata;
import dev.spate.generator.BadInputException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a result into Kafka records. One thread uses it. */
final class Records {
  private static final int ABSENT = -1;

  /** The key of the group NULL. Without one, its records would go to any partition. */
  private static final byte[] NULL_KEY = "\\N".getBytes(UTF_8);

  private final String topic;
  private final @Nullable StructType group;
  private final StructType columns;
  private final Cells cells;
  private final int key;
  private final int value;
  private final int headers;
  private final int timestamp;

  /** The columns that make the JSON, if there is no {@code _value}. */
  private final List<Integer> others;

  private final StructType fields;

  /**
   * @param group the grouping columns, if the rows are those of a {@link GroupedResult}
   */
  Records(String topic, StructType columns, @Nullable StructType group, ZoneId zone) {
    Columns.requireDistinct(columns);
    this.topic = topic;
    this.group = group;
    this.columns = columns;
    cells = new Cells(zone);
    key = index(Metadata.KEY);
    value = index(Metadata.VALUE);
    headers = value == ABSENT ? ABSENT : typed(Metadata.HEADERS);
    timestamp = value == ABSENT ? ABSENT : typed(Metadata.TIMESTAMP);
    List<Integer> envelope = List.of(key, value, headers, timestamp);
    others = IntStream.range(0, columns.size()).filter(i -> !envelope.contains(i)).boxed().toList();
    if (value != ABSENT && !others.isEmpty()) {
      throw new BadInputException(
          "_value is the whole value of a record, so the column '"
              + columns.fieldNames()[others.get(0)]
              + "' would be lost; leave out one of the two");
    }
    fields =
        new StructType(others.stream().map(i -> columns.fields()[i]).toArray(StructField[]::new));
  }

  private int index(Metadata part) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.fieldNames()[i].equalsIgnoreCase(part.column()))
        .findFirst()
        .orElse(ABSENT);
  }

  private int typed(Metadata part) {
    int index = index(part);
    if (index != ABSENT && !type(index).sameType(part.type())) {
      throw new BadInputException(
          part.column() + " must be " + part.type().sql() + ", not " + type(index).sql());
    }
    return index;
  }

  boolean haveKeys() {
    return key != ABSENT || group != null;
  }

  ProducerRecord<byte[], byte[]> of(InternalRow row) {
    if (group != null && row.getBoolean(columns.size())) {
      return new ProducerRecord<>(topic, key(row), null);
    }
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic,
            null,
            has(row, timestamp) ? millis(row.getLong(timestamp)) : null,
            key(row),
            value == ABSENT ? json(row) : bytes(row, value));
    if (has(row, headers)) {
      ArrayData pairs = row.getArray(headers);
      for (int i = 0; i < pairs.numElements(); i++) {
        InternalRow pair = pairs.getStruct(i, 2);
        if (pair == null || pair.isNullAt(0)) {
          throw new BadInputException("a header in _headers has no key");
        }
        record.headers().add(pair.getString(0), bytes(pair, 1, DataTypes.StringType));
      }
    }
    return record;
  }

  /** One grouping column is the key as it is, and several are a JSON object. */
  private byte @Nullable [] key(InternalRow row) {
    if (key != ABSENT || group == null) {
      return bytes(row, key);
    }
    int position = columns.size() + 1;
    byte[] bytes =
        group.size() == 1
            ? bytes(row.getStruct(position, 1), 0, group.apply(0).dataType())
            : bytes(row, position, group);
    return bytes == null ? NULL_KEY : bytes;
  }

  private byte[] json(InternalRow row) {
    GenericInternalRow object = new GenericInternalRow(others.size());
    for (int i = 0; i < others.size(); i++) {
      int column = others.get(i);
      if (!row.isNullAt(column)) {
        object.update(i, row.get(column, type(column)));
      }
    }
    return cells.text(object, fields).getBytes(UTF_8);
  }

  private static long millis(long micros) {
    if (micros < 0) {
      throw new BadInputException("Kafka takes no _timestamp before 1970");
    }
    return micros / 1000;
  }

  private byte @Nullable [] bytes(InternalRow row, int column) {
    return column == ABSENT ? null : bytes(row, column, type(column));
  }

  private byte @Nullable [] bytes(InternalRow row, int column, DataType type) {
    if (row.isNullAt(column)) {
      return null;
    }
    Object cell = row.get(column, type);
    if (cell instanceof UTF8String text) {
      return text.getBytes(); // It may hold any bytes, as a binary key does.
    }
    return cell instanceof byte[] binary ? binary : cells.text(cell, type).getBytes(UTF_8);
  }

  private static boolean has(InternalRow row, int column) {
    return column != ABSENT && !row.isNullAt(column);
  }

  private DataType type(int column) {
    return columns.fields()[column].dataType();
  }
}
