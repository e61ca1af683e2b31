package dev.spate.analytics;

import dev.spate.analytics.print.Cells;
import dev.spate.analytics.source.Metadata;
import dev.spate.generator.BadInputException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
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
    return cell == null ? null : ByteBuffer.wrap(CELLS.bytes(cell, key.dataType()));
  }

  Headers headers(ConsumerRecord<ByteBuffer, ByteBuffer> record, InternalRow row) {
    Expression expression = computed.get(Metadata.HEADERS);
    return expression == null
        ? record.headers()
        : Metadata.headers((ArrayData) expression.eval(row));
  }
}
