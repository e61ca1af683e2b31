package dev.spate.analytics.internal.vet;

import dev.spate.analytics.internal.catalyst.Plans;
import dev.spate.analytics.internal.catalyst.QueryFailures;
import dev.spate.analytics.internal.session.SqlScript;
import dev.spate.generator.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.ExpressionWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedGenerator;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** Checks a parsed query before any of its names is looked up, since a lookup can read a file. */
public final class AllowedSyntax {
  private static final int MAX_SQL_CHARS = 20_000;

  /** All that a SELECT is made of. What a later Spark adds is refused until it is listed. */
  private static final Set<String> OPERATORS =
      Set.of(
          "Aggregate",
          "Distinct",
          "Except",
          "Filter",
          "Generate",
          "GlobalLimit",
          "Intersect",
          "Join",
          "LateralJoin",
          "LocalLimit",
          "Offset",
          "OneRowRelation",
          "Pivot",
          "Project",
          "Sample",
          "Sort",
          "SubqueryAlias",
          "Union",
          "Unpivot",
          "UnresolvedHaving",
          "UnresolvedInlineTable",
          "UnresolvedRelation",
          "UnresolvedSubqueryColumnAliases",
          "UnresolvedWith",
          "WithWindowDefinition");

  /** They call Java, parse XML with its entities, or tell of the machine. */
  private static final Pattern FUNCTIONS =
      Pattern.compile(".*reflect|java_method|xpath.*|input_file_.*|.*\\..*");

  private final Set<String> tables;
  private final List<String> read = new ArrayList<>();
  private final List<String> defined = new ArrayList<>();

  AllowedSyntax(Set<String> tables) {
    this.tables = tables;
  }

  /** Refuses all but a single SELECT, which can read only what the session has a name for. */
  public static void requireReadOnly(String sql) {
    AllowedSyntax syntax = new AllowedSyntax(Set.of());
    syntax.parse(sql);
    // A script is split by other code than Spark's parser, which could see two statements in it.
    SqlScript.of(sql).statements().forEach(statement -> syntax.parse(statement.sql()));
  }

  private void parse(String sql) {
    if (sql.length() > MAX_SQL_CHARS) {
      throw new BadInputException("the query is longer than 20,000 characters");
    }
    // Before it parses, Spark would replace ${env:NAME} with that variable.
    if (sql.contains("${")) {
      throw new BadInputException("a query may not use ${...} variables");
    }
    try {
      visit(new SparkSqlParser().parsePlan(sql));
    } catch (StackOverflowError e) {
      throw new BadInputException("the query is nested too deeply", e);
    } catch (BadInputException e) {
      throw e;
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      throw new BadInputException(QueryFailures.reason(e), e);
    }
  }

  /** As {@link #requireReadOnly}, for a query that must read some of the tables and no other. */
  void check(String sql) {
    parse(sql);
    String allowed = "; the tables are " + String.join(", ", tables);
    for (String name : read) {
      // Spark ignores case and Kafka does not, so `Views` could be another topic than `views`.
      boolean lookAlike = tables.stream().anyMatch(name::equalsIgnoreCase);
      if (!tables.contains(name)
          && (lookAlike || defined.stream().noneMatch(name::equalsIgnoreCase))) {
        throw new BadInputException("there is no table " + name + allowed);
      }
    }
    if (read.stream().noneMatch(tables::contains)) {
      throw new BadInputException("the query reads no table" + allowed);
    }
  }

  private void visit(@Nullable Object node) {
    inspect(node);
    Iterator<?> parts = Plans.fields(node);
    while (parts.hasNext()) {
      visit(parts.next());
    }
  }

  private void inspect(@Nullable Object node) {
    if (node instanceof LogicalPlan plan && !OPERATORS.contains(plan.nodeName())) {
      throw new BadInputException("only a plain SELECT is allowed, with no " + plan.nodeName());
    } else if (node instanceof ExpressionWithUnresolvedIdentifier) {
      throw new BadInputException("IDENTIFIER is not allowed");
    } else if (node instanceof UnresolvedRelation relation) {
      if (relation.multipartIdentifier().size() > 1) {
        throw new BadInputException("a table has a plain name, and no path or catalog");
      }
      read.add(relation.multipartIdentifier().head());
    } else if (node instanceof UnresolvedWith with) {
      Plans.list(with.cteRelations()).forEach(definition -> defined.add(definition._1()));
    } else if (node instanceof UnresolvedFunction call) {
      function(String.join(".", Plans.list(call.nameParts())));
    } else if (node instanceof UnresolvedGenerator call) {
      function(call.name().unquotedString());
    }
  }

  private static void function(String name) {
    if (FUNCTIONS.matcher(name.toLowerCase(Locale.ROOT)).matches()) {
      throw new BadInputException("the function " + name + " is not allowed");
    }
  }
}
