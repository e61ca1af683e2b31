package dev.spate.analytics.internal.vet;

import static java.util.stream.Collectors.joining;

import dev.spate.analytics.SqlSession;
import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.generator.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/**
 * Lets through only a single read-only query over some named tables. It sees their columns and
 * never their rows, so its messages can be shown to whoever wrote the query.
 */
public final class QueryVetter {

  private final Map<String, StructType> tables = new LinkedHashMap<>();
  private final SparkSession empty;

  public QueryVetter(SqlSession session, List<String> names) {
    names.forEach(name -> tables.put(name, session.columns(name)));
    empty = session.spark().cloneSession();
    tables.forEach(
        (name, columns) ->
            empty
                .createDataFrame(List.<Row>of(), columns)
                .createOrReplaceTempView(SqlSession.quote(name)));
  }

  /** Each table with its columns and their types, one to a line. */
  public String describe() {
    return tables.entrySet().stream()
        .map(
            table ->
                SqlSession.quote(table.getKey()) + "(" + Plans.columnList(table.getValue()) + ")")
        .collect(joining("\n"));
  }

  /**
   * The columns of the query's result.
   *
   * @throws BadInputException if it may not run, or cannot
   */
  public StructType query(String sql) {
    return analyse(sql).schema();
  }

  /** As {@link #query}, for one whose answer is whether it has rows. A count always has one. */
  public void search(String sql) {
    for (LogicalPlan node = analyse(sql);
        !(node instanceof Filter);
        node = node.children().last()) {
      if (node instanceof Aggregate total && total.groupingExpressions().isEmpty()) {
        throw new BadInputException(
            "this gives one row whatever the data; select the rows themselves, or add HAVING");
      }
      if (node.children().size() != 1 && !node.nodeName().equals("WithCTE")) {
        return;
      }
    }
  }

  /** What to ask of the data when the query has found nothing. */
  public EmptyResultCheck emptyResultCheck(String sql) {
    return new EmptyResultCheck(analyse(sql), tables.keySet());
  }

  private LogicalPlan analyse(String sql) {
    new AllowedSyntax(tables.keySet()).check(sql);
    try {
      return empty.sql(sql).queryExecution().analyzed();
    } catch (StackOverflowError e) {
      throw new BadInputException("the query is nested too deeply", e);
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      String reason =
          e instanceof AnalysisException mistake
              ? mistake.message()
              : String.valueOf(e.getMessage());
      throw new BadInputException(reason.strip().replaceFirst("^\\[[A-Z_.0-9]+] ", ""), e);
    }
  }
}
