package dev.spate.analytics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.analytics.print.Cells;
import dev.spate.analytics.source.Metadata;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The key and the headers that a SELECT list gives a record: the source's, unless it sets them. */
final class SelectedEnvelope {
  private static final Cells CELLS = new Cells(ZoneOffset.UTC);
  private static final List<Metadata> PARTS = List.of(Metadata.KEY, Metadata.HEADERS);

  private final Set<Metadata> named = EnumSet.noneOf(Metadata.class);
  private final Map<Metadata, Expression> computed = new EnumMap<>(Metadata.class);
  private final boolean keyedByValue;

  /**
   * @param fields the columns of the source's value
   */
  SelectedEnvelope(List<NamedExpression> selected, AttributeSet fields) {
    for (Metadata part : PARTS) {
      for (NamedExpression column : selected) {
        if (column.name().equalsIgnoreCase(part.column())) {
          add(part, column instanceof Alias alias ? alias.child() : (Expression) column, fields);
        }
      }
    }
    Expression key = computed.get(Metadata.KEY);
    keyedByValue =
        key != null
            && key.references()
                .exists(
                    each -> fields.contains(each) || each.name().equals(Metadata.VALUE.column()));
  }

  /** Whether a column of that name belongs here, and not in the value. */
  static boolean takes(String column) {
    return PARTS.stream().anyMatch(part -> part.column().equalsIgnoreCase(column));
  }

  private void add(Metadata part, Expression expression, AttributeSet fields) {
    if (!named.add(part)) {
      throw new BadInputException("two columns are named '" + part.column() + "'");
    }
    DataType type = expression.dataType();
    if (part == Metadata.HEADERS
        && !type.sameType(part.type())
        && !type.equals(DataTypes.NullType)) {
      throw new BadInputException(
          "_headers must be NULL or " + part.type().sql() + ", not " + type.sql());
    }
    boolean asItIs =
        expression instanceof Attribute column
            && column.name().equals(part.column())
            && !fields.contains(column);
    if (!asItIs) {
      computed.put(part, expression);
    }
  }

  List<Expression> expressions() {
    return List.copyOf(computed.values());
  }

  /** Readies it for rows that have just those columns. */
  void bind(List<Attribute> columns) {
    computed.replaceAll((part, expression) -> RowAnalyzer.bind(expression, columns));
  }

  boolean namesKey() {
    return named.contains(Metadata.KEY);
  }

  boolean namesHeaders() {
    return named.contains(Metadata.HEADERS);
  }

  boolean isKeyedByValue() {
    return keyedByValue;
  }

  @Nullable ByteBuffer key(ConsumerRecord<ByteBuffer, ByteBuffer> record, InternalRow row) {
    Expression key = computed.get(Metadata.KEY);
    if (key == null) {
      return record.key();
    }
    Object cell = key.eval(row);
    if (cell == null) {
      return null;
    } else if (cell instanceof UTF8String text) {
      return ByteBuffer.wrap(text.getBytes()); // It may hold any bytes, as a binary key does.
    }
    return ByteBuffer.wrap(
        cell instanceof byte[] bytes ? bytes : CELLS.text(cell, key.dataType()).getBytes(UTF_8));
  }

  Headers headers(ConsumerRecord<ByteBuffer, ByteBuffer> record, InternalRow row) {
    Expression expression = computed.get(Metadata.HEADERS);
    if (expression == null) {
      return record.headers();
    }
    Headers headers = new RecordHeaders();
    if (expression.eval(row) instanceof ArrayData pairs) {
      for (int i = 0; i < pairs.numElements(); i++) {
        InternalRow pair = pairs.isNullAt(i) ? null : pairs.getStruct(i, 2);
        if (pair == null || pair.isNullAt(0)) {
          throw new SpateException("a header in _headers has no key");
        }
        headers.add(pair.getString(0), pair.isNullAt(1) ? null : pair.getUTF8String(1).getBytes());
      }
    }
    return headers;
  }
}
