package dev.spate.analytics;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import scala.Option;

/**
 * Makes a comparison of a decimal with text mind every digit. Spark turns both into doubles, which
 * take long ids that differ in their last digits for equal. Where the doubles are equal, this rule
 * has the decimals decide.
 */
final class ExactComparisons extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Plans.everywhere(
            node -> node.transformExpressionsUp(Plans.everywhere(ExactComparisons::exact))));
  }

  private static Expression exact(Expression comparison) {
    if (!(comparison instanceof BinaryComparison || comparison instanceof In)) {
      return comparison;
    }
    List<Expression> doubles = Plans.list(comparison.children());
    List<Expression> given = doubles.stream().map(ExactComparisons::beforeCoercion).toList();
    List<DecimalType> decimals =
        given.stream()
            .map(Expression::dataType)
            .filter(DecimalType.class::isInstance)
            .map(DecimalType.class::cast)
            .toList();
    if (decimals.isEmpty()
        || given.stream().noneMatch(each -> each.dataType().equals(DataTypes.StringType))
        || given.stream().anyMatch(each -> each.dataType().equals(DataTypes.DoubleType))) {
      return comparison;
    }
    int whole = decimals.stream().mapToInt(type -> type.precision() - type.scale()).max().orElse(0);
    DataType widest =
        new DecimalType(DecimalType.MAX_PRECISION(), DecimalType.MAX_PRECISION() - whole);
    Expression byDigits =
        comparison.withNewChildren(
            Plans.seq(
                given.stream()
                    .<Expression>map(each -> new Cast(each, widest, Option.empty(), EvalMode.TRY()))
                    .toList()));
    // An equality stays in sight, since a join needs one to match rows by.
    return comparison instanceof EqualTo
            || comparison instanceof EqualNullSafe
            || comparison instanceof In
        ? new And(comparison, byDigits)
        : new If(new EqualTo(doubles.get(0), doubles.get(1)), byDigits, comparison);
  }

  private static Expression beforeCoercion(Expression value) {
    return value instanceof Cast cast
            && cast.dataType().equals(DataTypes.DoubleType)
            && cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isEmpty()
        ? cast.child()
        : value;
  }
}
