package dev.spate.generator.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns evals into the steps that compute them for a whole {@link Block}. It follows the slots as
 * an event would set them, so no step needs a frame. Null stands for a value that has no column.
 */
public final class Columns {
  /** Keeps a block's cells within 2 MiB. */
  private static final int MAX_COLUMNS = 256;

  private static final int MAX_FOLDED = 4096;

  private record Applied(Column input, LongUnaryOperator op) {}

  private record Lookup(Column position, long[] values) {}

  private record Definition(Block.Step step, List<Column> inputs) {}

  private record Name(int slot, @Nullable Column scope) {}

  private final Map<Integer, @Nullable Column> slots = new HashMap<>();
  private final Map<Name, Optional<Column>> names = new HashMap<>();
  private final Map<Applied, Column> applied = new HashMap<>();
  private final Map<Column, Lookup> lookups = new HashMap<>();
  private final Map<Column, Definition> unscheduled = new HashMap<>();
  private final List<Block.Step> steps = new ArrayList<>();
  private int cells = Block.DUE.first() + Block.STRIDE;

  public void set(int slot, @Nullable Column column) {
    slots.put(slot, column);
  }

  public @Nullable Column slot(int slot) {
    return slots.get(slot);
  }

  /** The column of the name that {@code slot} remembers, once for each entry into its scope. */
  public @Nullable Column named(int slot, int generationSlot, Eval compute) {
    Name name = new Name(slot, slot(generationSlot));
    Optional<Column> column = names.get(name);
    if (column == null) {
      column = Optional.ofNullable(compute.column(this));
      names.put(name, column);
    }
    return column.orElse(null);
  }

  /** A pure operation on a column. The same one on the same column is computed once. */
  public @Nullable Column of(@Nullable Column a, LongUnaryOperator op) {
    return a == null
        ? null
        : applied.computeIfAbsent(
            new Applied(a, op), same -> fill(a, a, a, (x, y, z) -> op.applyAsLong(x)));
  }

  public @Nullable Column of(@Nullable Column a, @Nullable Column b, LongBinaryOperator op) {
    return of(a, b, a, (x, y, z) -> op.applyAsLong(x, y));
  }

  public @Nullable Column of(
      @Nullable Column a, @Nullable Column b, @Nullable Column c, Ops.Ternary op) {
    return a == null || b == null || c == null ? null : fill(a, b, c, op);
  }

  /** The entry of {@code values} at each position. */
  @Nullable Column lookedUp(@Nullable Column position, long[] values) {
    return position == null ? null : lookUp(new Lookup(position, values));
  }

  private Column lookUp(Lookup lookup) {
    long[] values = lookup.values();
    Column position = lookup.position();
    Column column =
        define(
            first -> new Fill(first, position, position, position, (at, y, z) -> values[(int) at]),
            position);
    lookups.put(column, lookup);
    return column;
  }

  private Column fill(Column a, Column b, Column c, Ops.Ternary op) {
    return folded(a, b, c, op)
        .orElseGet(() -> define(first -> new Fill(first, a, b, c, op), a, b, c));
  }

  /** An operation on a short table's entries and constants is another table. */
  private Optional<Column> folded(Column a, Column b, Column c, Ops.Ternary op) {
    List<Column> varying =
        Stream.of(a, b, c).filter(input -> !(input instanceof Column.Fixed)).distinct().toList();
    Lookup lookup = varying.size() == 1 ? lookups.get(varying.get(0)) : null;
    if (lookup == null || lookup.values().length > MAX_FOLDED) {
      return Optional.empty();
    }
    try {
      long[] values =
          Arrays.stream(lookup.values())
              .map(entry -> op.apply(given(a, entry), given(b, entry), given(c, entry)))
              .toArray();
      return Optional.of(lookUp(new Lookup(lookup.position(), values)));
    } catch (RuntimeException e) {
      return Optional.empty(); // It may be an entry that no event picks.
    }
  }

  private static long given(Column input, long entry) {
    return input instanceof Column.Fixed fixed ? fixed.value() : entry;
  }

  /** {@code op} is lent a frame, in which no event has been entered. */
  @Nullable Column inFrame(@Nullable Column a, Ops.InFrame op) {
    return a == null ? null : define(first -> new FillInFrame(first, a, op), a);
  }

  /** A new column, which {@code step} fills from the cell that it is given. */
  Column.Stored define(IntFunction<Block.Step> step, Column... inputs) {
    return define(1, step, inputs);
  }

  /** The first of {@code count} new columns. */
  Column.Stored define(int count, IntFunction<Block.Step> step, Column... inputs) {
    Column.Stored column = allocate(count);
    unscheduled.put(column, new Definition(step.apply(column.first()), List.of(inputs)));
    return column;
  }

  Column.Stored allocate(int count) {
    Column.Stored first = new Column.Stored(cells);
    cells += count * Block.STRIDE;
    return first;
  }

  /** Has the column computed, after those that it reads. No other is. */
  void need(Column column) {
    Definition definition = unscheduled.remove(column);
    if (definition != null) {
      definition.inputs().forEach(this::need);
      steps.add(definition.step());
    }
  }

  List<Block.Step> steps() {
    return steps;
  }

  int cellCount() {
    return cells;
  }

  boolean areTooMany() {
    return cells > MAX_COLUMNS * Block.STRIDE;
  }

  private record Fill(int first, Column a, Column b, Column c, Ops.Ternary op)
      implements Block.Step {
    @Override
    public void run(Block block) {
      long[] cells = block.cells;
      int size = block.size();
      for (int row = 0; row < size; row++) {
        cells[first + row] = op.apply(a.at(cells, row), b.at(cells, row), c.at(cells, row));
      }
    }
  }

  private record FillInFrame(int first, Column a, Ops.InFrame op) implements Block.Step {
    @Override
    public void run(Block block) {
      long[] cells = block.cells;
      int size = block.size();
      for (int row = 0; row < size; row++) {
        cells[first + row] = op.apply(a.at(cells, row), block.frame);
      }
    }
  }
}
