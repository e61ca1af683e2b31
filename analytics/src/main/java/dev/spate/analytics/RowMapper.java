package dev.spate.analytics;

import dev.spate.analytics.json.Misfit;
import dev.spate.analytics.json.TopicSchema;
import dev.spate.analytics.json.Usage;
import dev.spate.analytics.source.Metadata;
import dev.spate.generator.SpateException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Applies a {@link RowQuery} to records. One thread at a time uses it. */
public final class RowMapper {
  private final RecordRow rows;
  private final Expression condition;
  private final @Nullable SelectedValue output;

  /**
   * @param input the schema's columns, then any of the envelope
   * @param selected null to pass the value as it is
   */
  RowMapper(
      TopicSchema schema,
      List<Attribute> input,
      @Nullable Expression test,
      @Nullable List<NamedExpression> selected) {
    Expression where = test == null ? Literal.TrueLiteral() : test;
    List<Expression> all = new ArrayList<>(List.of(where));
    if (selected != null) {
      selected.forEach(column -> all.add((Expression) column));
    }
    List<Attribute> used = new ArrayList<>();
    StructType fields = new StructType();
    List<Metadata> metadata = new ArrayList<>();
    for (int i = 0; i < input.size(); i++) {
      Attribute column = input.get(i);
      if (all.stream().anyMatch(each -> each.references().contains(column))) {
        used.add(column);
        if (i < schema.fields().length()) {
          fields = fields.add(column.name(), column.dataType());
        } else {
          metadata.add(Metadata.named(column.name()).orElseThrow());
        }
      }
    }
    rows = new RecordRow(schema, new Usage(fields, false), metadata);
    condition = RowAnalyzer.bind(where, used);
    output = selected == null ? null : new SelectedValue(schema, selected, used);
  }

  /**
   * The new value, which is good until the next call, or null if the record is filtered out.
   *
   * @param value backed by an array
   * @param record is asked for only if the query names a column such as {@code _key}
   * @throws SpateException if the record is malformed, does not fit the schema, or fails a function
   */
  public @Nullable ByteBuffer apply(ByteBuffer value, Supplier<ConsumerRecord<?, ?>> record) {
    try {
      InternalRow row = rows.of(value, record);
      if (!(condition.eval(row) instanceof Boolean holds) || !holds) {
        return null;
      }
      return output == null ? value : output.of(value, row);
    } catch (Exception | StackOverflowError e) { // Spark does not declare its checked exceptions.
      boolean ours = e instanceof Misfit || e instanceof SpateException;
      throw new SpateException(Display.safe(ours ? "" + e.getMessage() : reason(e)), e);
    }
  }

  /** The later lines only point into the query. */
  private static String reason(Throwable failure) {
    return QueryFailures.reason(failure).lines().findFirst().orElse("");
  }
}
