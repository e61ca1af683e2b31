package dev.spate.generator.value;

/** An inline value for each event of a {@link Block}. */
public interface Column extends Code {
  long at(long[] cells, int row);

  /** The same for every event. */
  record Fixed(long value) implements Column {
    @Override
    public long at(long[] cells, int row) {
      return value;
    }
  }

  /** Computed already, into the cells from {@code first}. */
  record Stored(int first) implements Column {
    @Override
    public long at(long[] cells, int row) {
      return cells[first + row];
    }
  }
}
