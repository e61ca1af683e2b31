package dev.spate.generator.expression;

import dev.spate.generator.random.AliasTable;
import dev.spate.generator.random.Draws;
import dev.spate.generator.random.Zipf;
import dev.spate.generator.value.Column;
import dev.spate.generator.value.Columns;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Frame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Positions drawn with uneven chances. For a block, arithmetic and table reads get loops of their
 * own, since the JIT vectorises only the first.
 */
final class Skews {
  private Skews() {}

  static Eval weighted(Eval draw, AliasTable table) {
    return new Weighted(draw, table);
  }

  static Eval ranked(Eval draw, Zipf zipf) {
    long[] starts = zipf.starts();
    boolean bucketsAreRanks = starts[starts.length - 1] == starts.length - 1;
    return bucketsAreRanks ? weighted(draw, zipf.buckets()) : new Ranked(draw, zipf);
  }

  private static @Nullable Column chosen(Columns columns, @Nullable Column draw, AliasTable table) {
    Column column = columns.of(draw, table::column);
    return columns.of(draw, column, columns.of(column, table::entry), AliasTable::outcome);
  }

  private record Weighted(Eval draw, AliasTable table) implements Eval {
    @Override
    public long eval(Frame frame) {
      return table.choose(draw.eval(frame));
    }

    @Override
    public @Nullable Column column(Columns columns) {
      return chosen(columns, draw.column(columns), table);
    }
  }

  private record Ranked(Eval draw, Zipf zipf) implements Eval {
    @Override
    public long eval(Frame frame) {
      return zipf.rank(draw.eval(frame));
    }

    @Override
    public @Nullable Column column(Columns columns) {
      Column first = draw.column(columns);
      long[] starts = zipf.starts();
      if (starts[starts.length - 1] > Integer.MAX_VALUE) {
        return columns.of(first, zipf::rank);
      }
      long[] spans = new long[starts.length - 1];
      Arrays.setAll(spans, i -> (starts[i] << 32) | (starts[i + 1] - starts[i]));
      return columns.of(
          columns.of(chosen(columns, first, zipf.buckets()), bucket -> spans[(int) bucket]),
          columns.of(first, Draws::next),
          (span, next) -> (span >>> 32) + Draws.belowSmall(next, span & Integer.MAX_VALUE));
    }
  }
}
