package dev.spate.generator.internal.expression;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.random.AliasTable;
import dev.spate.generator.internal.random.Distributions;
import dev.spate.generator.internal.random.Draws;
import dev.spate.generator.internal.random.Zipf;
import dev.spate.generator.internal.schedule.Schedule;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.generator.internal.value.Eval;
import dev.spate.generator.internal.value.Kind;
import dev.spate.generator.internal.value.Ops;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** References to the rows of tables and the earlier events of streams and flows. */
final class ReferenceFunctions {
  private ReferenceFunctions() {}

  static List<Builtin> all() {
    return List.of(
        new Builtin(
            "pick(source[, how])",
            "a table's row: evenly, by zipf(s) or by a column; or an earlier event of a stream or of flow.step, as by last(5m)",
            "pick(users, zipf(1.1)).name",
            ReferenceFunctions::pick),
        new Builtin(
            "row(table, i)",
            "row i of a table, from 0",
            "row(users, 0).name",
            ReferenceFunctions::row));
  }

  private static Pickable source(FunctionCall call) {
    if (!(call.syntax(0) instanceof SyntaxTree.Name name)) {
      throw call.error(
          0,
          "the first argument must be the name of a table, stream or flow, without quotes; write a name that has a dot or a dash in `backticks`");
    }
    return call.at(0, () -> call.scope.compilation.source(name.name()));
  }

  /** The table that the call's first argument names. */
  static Pickable.Finite table(FunctionCall call) {
    if (pastEvents(call) == null && source(call) instanceof Pickable.Finite table) {
      return table;
    }
    throw call.error(0, "this needs a table; take an event of a stream or flow with pick");
  }

  /** The step that the first argument names, or a flow's first, or null if it names no flow. */
  private static @Nullable PastEvents pastEvents(FunctionCall call) {
    SyntaxTree named = call.syntax(0);
    if (!((named instanceof SyntaxTree.Dot dot ? dot.owner() : named)
        instanceof SyntaxTree.Name flow)) {
      return null;
    }
    Map<String, PastEvents> steps = call.scope.compilation.pastEvents(flow.name());
    if (!(named instanceof SyntaxTree.Dot step)) {
      return steps == null ? null : steps.values().iterator().next();
    } else if (steps == null) {
      call.at(0, () -> call.scope.compilation.source(flow.name())); // It may be further down.
      return null;
    } else if (!steps.containsKey(step.name())) {
      throw call.error(0, Suggestions.unknown("there is no step", step.name(), steps.keySet()));
    }
    return steps.get(step.name());
  }

  private static Value pick(FunctionCall call) {
    PastEvents past = pastEvents(call);
    if (past != null) {
      call.scope.effects("a pick from a flow").noteState();
      return past.pick(call.draw(), since(call));
    }
    Pickable source = source(call);
    return source instanceof Pickable.Finite table
        ? pickRow(call, table)
        : pickEvent(call, (Pickable.Endless) source);
  }

  /** The earliest time of an event that the call may pick. */
  private static Value since(FunctionCall call) {
    Value window =
        call.size() == 1
            ? Value.constant(Type.DURATION, Schedule.HORIZON)
            : call.nested(1, "last", 1, "an event is picked by last(duration), as in last(5m)")
                .of(Kind.DURATION, 0);
    return Ops.of(
        Type.TIME,
        call.scope.slots().orElseThrow().due(),
        window,
        (due, span) -> due - Math.min(Math.max(span, 0), Schedule.HORIZON));
  }

  private static Value pickRow(FunctionCall call, Pickable.Finite table) {
    long size = table.size();
    return call.size() == 1
        ? Ops.of(Type.row(table), call.draw(), draw -> Draws.below(draw, size))
        : Value.of(Type.row(table), skewed(call, table));
  }

  private static Eval skewed(FunctionCall call, Pickable.Finite table) {
    if (call.syntax(1) instanceof SyntaxTree.Name column && table.isStored(column.name())) {
      AliasTable weights = call.at(1, () -> new AliasTable(table.numbers(column.name())));
      return new SkewedDraws.Weighted(call.draw().eval(), weights);
    }
    FunctionCall zipf =
        call.nested(
            1,
            "zipf",
            1,
            "a table is picked by zipf(s), or by a column of weights from its values or file");
    double exponent = Eval.fraction(zipf.constant(zipf.fraction(0), 0).constantBits());
    if (exponent < 0) {
      throw zipf.error(0, "the exponent of zipf cannot be negative");
    }
    return SkewedDraws.ranked(call.draw().eval(), new Zipf(table.size(), exponent));
  }

  private static Value pickEvent(FunctionCall call, Pickable.Endless stream) {
    Schedule own = call.scope.schedule();
    if (own == null) {
      throw call.error(0, "a stream can be picked only by a stream or a flow, and not inside pool");
    }
    Schedule schedule = stream.schedule();
    if (schedule.due(0) > own.due(0)) {
      throw call.error(
          0,
          "this stream's shape makes it begin later than the events that pick from it; give them the same 'daily'");
    }
    Value since = since(call); // Before the draw: the order of a field's draws decides its values.
    return Ops.of(
        Type.row(stream),
        call.draw(),
        call.scope.slots().orElseThrow().due(),
        since,
        (draw, due, from) -> {
          long latest = schedule.countBefore(due + 1) - 1;
          long earliest = schedule.countBefore(from);
          return Distributions.between(draw, Math.min(earliest, latest), latest);
        });
  }

  private static Value row(FunctionCall call) {
    Pickable.Finite table = table(call);
    long size = table.size();
    LongUnaryOperator checked =
        index -> {
          if (index < 0 || index >= size) {
            throw new BadInputException(
                "there is no row " + index + "; the table has rows 0 to " + (size - 1));
          }
          return index;
        };
    Value index = call.of(Kind.INTEGER, 1);
    index.examples().forEach(example -> call.at(1, () -> Ops.of(Type.INTEGER, example, checked)));
    return Ops.of(Type.row(table), index, checked);
  }
}
