package dev.spate.analytics;

import dev.spate.generator.BadInputException;
import dev.spate.generator.table.Notation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a query that would go by the spelling of a CSV column where it means the value: dates in
 * an open order, numbers with a stray word among them, or times of day against {@code '9:30'}.
 */
final class TextComparisons {
  private static final String UNSETTLED = "spate.unsettled";
  private static final String TIME_OF_DAY = "spate.timeOfDay";
  private static final Set<String> ORDERING = Set.of("Min", "Max", "Least", "Greatest");
  private static final Set<String> ORDERING_BY_SECOND = Set.of("MinBy", "MaxBy");

  /** The expressions whose result is one of their arguments, or as good as. */
  private static final Set<String> PASSING =
      Set.of(
          "Coalesce",
          "Nvl",
          "NullIf",
          "If",
          "CaseWhen",
          "StringTrim",
          "First",
          "Last",
          "AnyValue",
          "Lag",
          "Lead",
          "AggregateExpression",
          "WindowExpression");

  private final Map<ExprId, Expression> aliased = new HashMap<>();

  private TextComparisons() {}

  /** The metadata of a column in that notation. */
  static Metadata mark(@Nullable Notation notation) {
    MetadataBuilder mark = new MetadataBuilder();
    if (notation instanceof Notation.Unsettled open) {
      mark.putString(UNSETTLED, open.problem());
    } else if (notation instanceof Notation.TimesOfDay) {
      mark.putString(TIME_OF_DAY, "a table's times of day have the form '09:30'");
    }
    return mark.build();
  }

  static void check(LogicalPlan analysed) {
    List<Expression> expressions =
        Plans.all(analysed, LogicalPlan.class).stream()
            .flatMap(node -> Plans.list(node.expressions()).stream())
            .flatMap(
                root -> Plans.list(root.collect(Plans.<Expression>everywhere(e -> e))).stream())
            .toList();
    TextComparisons check = new TextComparisons();
    for (Expression expression : expressions) {
      if (expression instanceof Alias alias) {
        check.aliased.put(alias.exprId(), alias.child());
      }
    }
    expressions.forEach(check::check);
  }

  private void check(Expression expression) {
    List<Expression> operands = Plans.list(expression.children());
    boolean equality =
        expression instanceof EqualTo
            || expression instanceof EqualNullSafe
            || expression instanceof In;
    if (equality || expression instanceof BinaryComparison) {
      for (Expression operand : operands) {
        if (operand instanceof Literal literal && literal.value() != null) {
          checkAgainst(literal.value().toString(), operands);
        }
      }
    }
    if (ORDERING_BY_SECOND.contains(expression.nodeName())) {
      refuseUnsettled(operands.subList(1, 2));
    } else if ((expression instanceof BinaryComparison && !equality)
        || expression instanceof SortOrder
        || ORDERING.contains(expression.nodeName())
        || (expression instanceof Cast cast && !cast.isTryCast() && !isText(cast))) {
      refuseUnsettled(operands);
    }
  }

  private void checkAgainst(String literal, List<Expression> operands) {
    if (Notation.Unsettled.mayBeMeant(literal)) {
      refuseUnsettled(operands);
    }
    Optional<String> form = markOf(operands, TIME_OF_DAY);
    if (form.isPresent() && !literal.matches("\\d\\d:[\\d:.]+")) {
      throw new BadInputException(form.get() + ", which '" + literal + "' has not");
    }
  }

  private void refuseUnsettled(List<Expression> operands) {
    Optional<String> problem = markOf(operands, UNSETTLED);
    if (problem.isPresent()) {
      throw new BadInputException(
          problem.get()
              + ". Or read the column with to_date(x, 'd/M/yyyy') or try_cast, or declare it as"
              + " STRING in --schema");
    }
  }

  private Optional<String> markOf(List<Expression> expressions, String key) {
    return expressions.stream().flatMap(one -> markOf(one, key).stream()).findFirst();
  }

  private Optional<String> markOf(Expression expression, String key) {
    if (expression instanceof Attribute column) {
      Expression source = aliased.get(column.exprId());
      if (column.metadata().contains(key)) {
        return Optional.of(column.metadata().getString(key));
      }
      return source == null || source.references().contains(column)
          ? Optional.empty()
          : markOf(source, key);
    }
    return PASSING.contains(expression.nodeName()) && isText(expression)
        ? markOf(Plans.list(expression.children()), key)
        : Optional.empty();
  }

  private static boolean isText(Expression expression) {
    return expression.dataType().equals(DataTypes.StringType);
  }
}
