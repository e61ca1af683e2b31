package dev.spate.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.internal.text.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows for one table, each cell as the literal of its column's type. They are kept a column at a
 * time, as the items of a {@link TextArray}, so that the thread which feeds the database has only
 * to copy them (spate bench database).
 *
 * <p>After the cells comes a column of actions: null for a whole row, {@code delete}, or a
 * character for each cell, which is {@code -} if the record leaves it out.
 */
final class RowBuffer {
  private static final byte[] DELETE = "delete".getBytes(UTF_8);
  private static final byte[] COPY_NULL = "\\N".getBytes(UTF_8);
  private static final int LENGTH_BYTES = 4;
  private static final int NULL_LENGTH = -1;

  private final int action;
  private final Bytes[] columns;
  private final byte[] given;

  /** By row and then by column, where each item begins. The row being built is there too. */
  private int[] starts;

  /** The rows with a cell that may hold a backslash or a control character. */
  private final BitSet unusual = new BitSet();

  private int size;

  RowBuffer(int cells) {
    action = cells;
    columns = Stream.generate(Bytes::new).limit(cells + 1).toArray(Bytes[]::new);
    given = new byte[cells];
    starts = new int[columns.length];
  }

  /** Whether the row being built has that cell yet. */
  boolean has(int cell) {
    return columns[cell].size() > start(size, cell);
  }

  /** For text that holds no backslash and no control character. */
  void setPlain(int cell, byte[] text, int from, int length) {
    columns[cell].appendWord(Integer.reverseBytes(length), LENGTH_BYTES);
    columns[cell].append(text, from, length);
  }

  void set(int cell, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    setPlain(cell, bytes, 0, bytes.length);
    unusual.set(size);
  }

  void setNull(int cell) {
    columns[cell].appendWord(NULL_LENGTH, LENGTH_BYTES);
  }

  /** Ends the row being built, and returns how many bytes it takes. */
  int endRow(boolean isTombstone) {
    boolean isWhole = true;
    for (int cell = 0; cell < action; cell++) {
      given[cell] = '+';
      if (!has(cell)) {
        given[cell] = '-';
        isWhole = false;
        setNull(cell);
      }
    }
    if (isTombstone) {
      setPlain(action, DELETE, 0, DELETE.length);
    } else if (isWhole) {
      setNull(action);
    } else {
      setPlain(action, given, 0, given.length);
    }
    size++;
    if (size * columns.length == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    int bytes = 0;
    for (int column = 0; column < columns.length; column++) {
      starts[size * columns.length + column] = columns[column].size();
      bytes += columns[column].size() - start(size - 1, column);
    }
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
    unusual.clear();
    Stream.of(columns).forEach(column -> column.size(0));
  }

  private int start(int row, int column) {
    return starts[row * columns.length + column];
  }

  private int from(int row, int cell) {
    return start(row, cell) + LENGTH_BYTES;
  }

  private int to(int row, int cell) {
    return row == size ? columns[cell].size() : start(row + 1, cell);
  }

  /** Whether it is null or absent. */
  boolean isNull(int row, int cell) {
    return columns[cell].array()[start(row, cell)] == NULL_LENGTH;
  }

  boolean isAbsent(int row, int cell) {
    return !isNull(row, action) && !isTombstone(row) && mark(row, cell) == '-';
  }

  boolean isTombstone(int row) {
    return !isNull(row, action) && mark(row, 0) == DELETE[0];
  }

  private byte mark(int row, int position) {
    return columns[action].array()[from(row, action) + position];
  }

  /** Mixes up to {@code most} bytes of a cell into a hash. */
  long hash(int row, int cell, int most, long before) {
    long hash = before * 31;
    int from = from(row, cell);
    for (int at = from, end = from + Math.min(most, to(row, cell) - from); at < end; at++) {
      hash = (hash + columns[cell].array()[at]) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }

  @Nullable String text(int row, int cell) {
    int from = from(row, cell);
    return isNull(row, cell)
        ? null
        : new String(columns[cell].array(), from, to(row, cell) - from, UTF_8);
  }

  /** Appends a row in the text format of COPY. */
  void appendLine(int row, Bytes out) {
    boolean isPlain = !unusual.get(row);
    for (int cell = 0, at = row * columns.length; cell < action; cell++, at++) {
      byte[] items = columns[cell].array();
      int from = starts[at] + LENGTH_BYTES;
      if (items[starts[at]] == NULL_LENGTH) {
        out.append(COPY_NULL);
      } else if (isPlain) {
        out.append(items, from, starts[at + columns.length] - from);
      } else {
        String text = String.valueOf(text(row, cell)).replace("\\", "\\\\");
        out.append(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"));
      }
      out.append(cell + 1 < action ? '\t' : '\n');
    }
  }

  /** A column, which may be that of the actions, for a range of rows. */
  TextArray slice(int column, int from, int to) {
    int start = start(from, column);
    return new TextArray(to - from, columns[column].array(), start, start(to, column) - start);
  }
}
