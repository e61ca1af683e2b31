package dev.spate.service.sandbox;

import dev.spate.analytics.Destination;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.text.CellText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Gives a listener the first rows of a result, or the latest of a followed one that only grows. */
record ResultRowsDestination(Consumer<ResultRows> listener) implements Destination {
  private static final int MAX_ROWS = 1000;
  private static final int MAX_CELL_CHARS = 1000;

  @Override
  public void write(Dataset<Row> rows) {
    show(rows, List.of(Plans.execute(rows.limit(MAX_ROWS + 1), SparkPlan::executeCollect)));
  }

  @Override
  public boolean isRepeatable() {
    return true;
  }

  @Override
  public List<OutputMode> outputModes() {
    return List.of(OutputMode.Append(), OutputMode.Complete());
  }

  @Override
  public DataStreamWriter<Row> writer(Stream stream) {
    Deque<InternalRow> latest = new ArrayDeque<>();
    VoidFunction2<Dataset<Row>, Long> each =
        (batch, id) -> {
          if (stream.mode().equals(OutputMode.Complete())) {
            show(batch, List.of(Plans.collectInOrder(batch, stream.rows())));
          } else {
            Plans.forRows(batch, rows -> rows.forEachRemaining(row -> addLatest(latest, row)));
            show(batch, latest);
          }
        };
    return stream.rows().writeStream().foreachBatch(each);
  }

  private static void addLatest(Deque<InternalRow> latest, InternalRow row) {
    latest.addFirst(row.copy());
    if (latest.size() > MAX_ROWS + 1) {
      latest.removeLast();
    }
  }

  private void show(Dataset<Row> result, Collection<InternalRow> rows) {
    CellText cells = new CellText(Plans.zone(result));
    StructField[] columns = result.schema().fields();
    listener.accept(
        new ResultRows(
            List.of(result.columns()),
            Arrays.stream(columns).map(column -> column.dataType().simpleString()).toList(),
            rows.stream().limit(MAX_ROWS).map(row -> texts(row, columns, cells)).toList(),
            rows.size() > MAX_ROWS));
  }

  private static List<@Nullable String> texts(
      InternalRow row, StructField[] columns, CellText cells) {
    List<@Nullable String> texts = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      Object value = CellText.value(row, i, columns[i].dataType());
      texts.add(
          value == null
              ? null
              : StringUtils.abbreviate(
                  cells.text(value, columns[i].dataType()), "…", MAX_CELL_CHARS));
    }
    return texts;
  }
}
