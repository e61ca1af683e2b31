package dev.spate.analytics;

import dev.spate.generator.BadInputException;
import dev.spate.generator.SpateException;
import dev.spate.generator.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedPredicate;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** A SQL condition, parsed and analysed by Catalyst alone, with the settings of a session. */
final class RowCondition {
  /** The columns that it names, each as a path. */
  final List<List<String>> paths;

  private final Expression parsed;
  private final Analyzer analyzer;

  RowCondition(String sql) {
    // The parser and the analyser each take most of a second to load, so they load side by side.
    FunctionRegistry functions = new SimpleFunctionRegistry();
    CompletableFuture<Analyzer> loading =
        CompletableFuture.supplyAsync(() -> withSettings(false, () -> warmAnalyzer(functions)));
    parsed = withSettings(false, () -> new CatalystSqlParser().parseExpression(sql));
    List<Expression> parts = Plans.list(parsed.map(part -> part));
    if (parts.stream().anyMatch(SubqueryExpression.class::isInstance)) {
      throw new BadInputException("a condition on one record cannot hold a subquery");
    }
    paths = new ArrayList<>();
    for (Expression part : parts) {
      if (part instanceof UnresolvedAttribute column) {
        paths.add(Plans.list(column.nameParts()));
      } else if (part instanceof UnresolvedFunction call) {
        register(FunctionIdentifier.apply(call.nameParts().last()), functions);
      }
    }
    analyzer = loading.join();
  }

  /** Loading the four hundred built-in functions is slow, so it waits until one is called. */
  private static void register(FunctionIdentifier name, FunctionRegistry functions) {
    FunctionRegistry builtin = FunctionRegistry.builtin();
    if (!builtin.functionExists(name)) {
      List<String> names =
          Plans.list(builtin.listFunction()).stream().map(FunctionIdentifier::funcName).toList();
      throw new BadInputException(
          "no function '" + name.funcName() + "'" + Names.hint(name.funcName(), names));
    }
    functions.registerFunction(
        name, builtin.lookupFunction(name).get(), builtin.lookupFunctionBuilder(name).get());
  }

  private static Analyzer warmAnalyzer(FunctionRegistry functions) {
    InMemoryCatalog empty = new InMemoryCatalog(new SparkConf(false), new Configuration(false));
    Analyzer analyzer = new Analyzer(new SessionCatalog(empty, functions));
    analyzer.execute(new Filter(Literal.TrueLiteral(), relation(new StructType())));
    return analyzer;
  }

  private static LocalRelation relation(StructType columns) {
    return new LocalRelation(
        Plans.seq(List.<Attribute>copyOf(Plans.list(DataTypeUtils.toAttributes(columns)))),
        Plans.seq(List.of()),
        false);
  }

  /**
   * The condition over rows of those columns.
   *
   * @param isAbsent tells which paths to take as a NULL of the type {@code absentType}
   */
  Predicate<InternalRow> compile(
      StructType columns,
      boolean caseSensitive,
      Predicate<List<String>> isAbsent,
      DataType absentType) {
    Expression condition =
        parsed.transformUp(
            Plans.everywhere(
                part ->
                    part instanceof UnresolvedAttribute column
                            && isAbsent.test(Plans.list(column.nameParts()))
                        ? new Literal(null, absentType)
                        : part));
    BasePredicate predicate = withSettings(caseSensitive, () -> bind(condition, columns));
    predicate.initialize(0);
    return predicate::eval;
  }

  private BasePredicate bind(Expression condition, StructType columns) {
    LocalRelation input = relation(columns);
    // Spark takes a bare NULL for no condition at all.
    Expression typed =
        condition instanceof Literal ? new And(condition, Literal.TrueLiteral()) : condition;
    LogicalPlan plan =
        analyzer.executeAndCheck(
            new Filter(typed, input), new QueryPlanningTracker(Option.empty()));
    plan = ConstantFolding.apply(ComputeCurrentTime.apply(ReplaceExpressions.apply(plan)));
    if (!(plan instanceof Filter filter) || !(filter.child() instanceof LocalRelation)) {
      throw new BadInputException("the condition needs more than one record at a time");
    }
    return new InterpretedPredicate(
        BindReferences.bindReference(
            filter.condition(),
            org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(input.output()),
            false));
  }

  private static <T> T withSettings(boolean caseSensitive, Callable<T> work) {
    SQLConf conf = new SQLConf();
    conf.setConfString("spark.sql.ansi.enabled", "true");
    conf.setConfString("spark.sql.session.timeZone", "UTC");
    conf.setConfString(Binding.CASE_SENSITIVE, Boolean.toString(caseSensitive));
    return SQLConf.withExistingConf(
        conf,
        () -> {
          try {
            return work.call();
          } catch (SpateException e) {
            throw e;
          } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
            throw new BadInputException(QueryFailures.reason(e), e);
          }
        });
  }
}
