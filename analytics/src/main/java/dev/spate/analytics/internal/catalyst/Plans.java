package dev.spate.analytics.internal.catalyst;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.internal.source.TopicScan;
import dev.spate.analytics.internal.source.TopicTable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedStar;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SessionWindow;
import org.apache.spark.sql.catalyst.expressions.TimeWindow;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.PartialFunction;
import scala.Product;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.runtime.AbstractPartialFunction;

/** Questions about Catalyst's plans, and the bridges from Java that they need. */
public final class Plans {
  public static final String CASE_SENSITIVE = "spark.sql.caseSensitive";

  private Plans() {}

  public static <T> List<T> list(Seq<T> items) {
    return JavaConverters.seqAsJavaList(items);
  }

  public static <T> Seq<T> seq(List<T> items) {
    return JavaConverters.asScalaBuffer(items).toList();
  }

  /** A rewrite for Catalyst to apply to every node of a tree. */
  public static <T> PartialFunction<T, T> everywhere(UnaryOperator<T> change) {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(T node) {
        return true;
      }

      @Override
      public T apply(T node) {
        return change.apply(node);
      }
    };
  }

  /** The expression that a selected column computes. */
  public static Expression unaliased(NamedExpression column) {
    return column instanceof Alias alias ? alias.child() : (Expression) column;
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(
        value, name, NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
  }

  /** Runs the rows' physical plan as one of Spark's executions, which can be cancelled. */
  public static <T> T execute(Dataset<Row> rows, Function<SparkPlan, T> action) {
    return SQLExecution.withNewExecutionId(
        rows.queryExecution(),
        Option.empty(),
        () -> action.apply(rows.queryExecution().executedPlan()));
  }

  /** The whole result of a followed query, in an order that lasts from one batch to the next. */
  public static InternalRow[] collectInOrder(Dataset<Row> batch, Dataset<Row> query) {
    InternalRow[] rows = execute(batch, SparkPlan::executeCollect);
    if (all(query.queryExecution().analyzed(), Sort.class).isEmpty()
        && RowOrdering.isOrderable(batch.schema())) {
      List<DataType> types =
          Arrays.stream(batch.schema().fields()).map(StructField::dataType).toList();
      Arrays.sort(rows, InterpretedOrdering.forSchema(seq(types)));
    }
    return rows;
  }

  /** As {@link #execute}, with the rows brought to the driver one partition at a time. */
  public static void forRows(Dataset<Row> rows, Consumer<Iterator<InternalRow>> action) {
    execute(
        rows,
        plan -> {
          action.accept(JavaConverters.asJavaIterator(plan.executeToIterator()));
          return true;
        });
  }

  /** As in {@code id bigint, name string}. Checkpoints store it in this form. */
  public static String columnList(StructType columns) {
    return Stream.of(columns.fields())
        .map(column -> SqlSession.quote(column.name()) + " " + column.dataType().catalogString())
        .collect(Collectors.joining(", "));
  }

  /** The session's time zone. */
  public static ZoneId zone(Dataset<Row> rows) {
    return ZoneId.of(rows.sparkSession().sessionState().conf().sessionLocalTimeZone());
  }

  /** The expression over rows that have just those columns. */
  public static Expression bind(Expression expression, List<Attribute> columns) {
    return BindReferences.bindReference(
        expression,
        org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(seq(columns)),
        false);
  }

  /** Every node of that type, those of subqueries included. */
  public static <T> List<T> all(LogicalPlan plan, Class<T> type) {
    return list(plan.collectWithSubqueries(Plans.<LogicalPlan>everywhere(node -> node))).stream()
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** Every expression of one node, nested ones included. */
  public static Stream<Expression> expressions(LogicalPlan node) {
    return list(node.expressions()).stream().flatMap(root -> list(root.map(part -> part)).stream());
  }

  public static @Nullable TopicTable topicOf(LogicalPlan node) {
    return node instanceof DataSourceV2Relation relation
            && relation.table() instanceof TopicTable table
        ? table
        : null;
  }

  public static List<TopicScan> scans(LogicalPlan optimized) {
    return all(optimized, DataSourceV2ScanRelation.class).stream()
        .map(DataSourceV2ScanRelation::scan)
        .filter(TopicScan.class::isInstance)
        .map(TopicScan.class::cast)
        .toList();
  }

  /** The window or session that an aggregate groups by, if it does. */
  public static Optional<Attribute> windowOf(Aggregate aggregate) {
    return list(aggregate.groupingExpressions()).stream()
        .filter(Attribute.class::isInstance)
        .map(Attribute.class::cast)
        .filter(
            key ->
                key.metadata().contains(TimeWindow.marker())
                    || key.metadata().contains(SessionWindow.marker()))
        .findFirst();
  }

  /** Whether all reading is over before the first row of the result is out. */
  public static boolean readsFirst(LogicalPlan optimized) {
    if (optimized instanceof Aggregate
        || optimized instanceof GlobalLimit
        || (optimized instanceof Sort sort && sort.global())) {
      return true;
    }
    return optimized.children().size() == 1 && readsFirst(optimized.children().head());
  }

  /** Whether a parsed query may take a table's columns without naming them. */
  public static boolean hasStar(LogicalPlan parsed) {
    return containsStar(parsed)
        || (all(parsed, Project.class).isEmpty() && all(parsed, Aggregate.class).isEmpty());
  }

  private static boolean containsStar(@Nullable Object node) {
    if (node instanceof UnresolvedStar) {
      return true;
    }
    if (node instanceof UnresolvedFunction call
        && !call.isDistinct()
        && call.nameParts().head().equalsIgnoreCase("count")) {
      return false;
    }
    return fields(node).exists(Plans::containsStar);
  }

  /** What a parsed node holds. Unlike its children, that includes subqueries and a WITH clause. */
  public static scala.collection.Iterator<?> fields(@Nullable Object node) {
    if (node instanceof scala.collection.Iterable<?> items) {
      return items.iterator();
    }
    return node instanceof Product product ? product.productIterator() : seq(List.of()).iterator();
  }
}
