package dev.spate.generator.value;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.text.Digits;
import dev.spate.generator.text.Literal;
import dev.spate.generator.text.Varints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Turns the layouts of one record into presses, and the step that readies a block for them. */
public final class Presses {
  /** A block of large events ends early, when their opaque pieces have this many bytes. */
  private static final int TEXT_BYTES = 1 << 16;

  private static final int MAX_PIECES = 512;
  private static final LongUnaryOperator SPELT = Digits::spelt;

  /** Sets a frame's slots for an event. */
  @FunctionalInterface
  public interface EventEntrance {
    void enter(Frame frame, long index, long due);
  }

  private final Columns columns;
  private final List<Writer> opaque = new ArrayList<>();
  private final List<Column.Stored> captured = new ArrayList<>();
  private boolean readsColumns;
  private int pieceCount;
  private long width;
  private int textCount;

  public Presses(Columns columns) {
    this.columns = columns;
  }

  public Press of(Layout layout) {
    return press(stamp(layout));
  }

  /** Writes each layout, and after each its length as a word. */
  public Press measuring(List<Layout> layouts) {
    width += 8L * layouts.size();
    return press(
        Stamp.sequence(
            layouts.stream().<Stamp>map(one -> new Stamp.Measured(stamp(one))).toList()));
  }

  private Press press(Stamp stamp) {
    Press press = new Press(stamp, width, textCount);
    width = 0;
    textCount = 0;
    return press;
  }

  private Stamp stamp(Layout layout) {
    List<Piece> pieces = layout.packed();
    pieceCount += pieces.size();
    List<Stamp> stamps = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      if (pieces.get(i) instanceof Piece.Opaque) {
        List<Writer> run = writersFrom(pieces, i);
        i += run.size() - 1;
        Column.Stored column = columns.allocate(1);
        opaque.add(Writers.sequence(run.toArray(Writer[]::new)));
        captured.add(column);
        stamps.add(copied(column));
      } else {
        stamps.add(stamp(pieces.get(i)));
      }
    }
    return Stamp.sequence(stamps);
  }

  private Stamp stamp(Piece piece) {
    if (piece instanceof Piece.Fixed fixed) {
      width += fixed.bytes().length;
      return new Stamp.Fixed(Literal.of(fixed.bytes()));
    }
    if (piece instanceof Piece.Whole whole) {
      width += Digits.MAX_LENGTH;
      return new Stamp.Whole(
          need(requireNonNull(columns.of(whole.number(), SPELT))), whole.number());
    }
    if (piece instanceof Piece.Varint varint) {
      width += Varints.MAX_LENGTH;
      return new Stamp.Varint(need(varint.number()));
    }
    if (piece instanceof Piece.Word word) {
      width += word.width();
      return new Stamp.Word(need(word.bits()), word.width());
    }
    if (piece instanceof Piece.Choice choice) {
      width += choice.width();
      return Stamp.chosen(choice.options(), choice.width(), need(choice.position()));
    }
    if (piece instanceof Piece.Second second) {
      width += second.width();
      int words = (second.width() + 7) / 8;
      Column.Stored column =
          columns.define(
              words,
              first -> new SpellSeconds(first, second.time(), second.width(), second.encoder()),
              second.time());
      need(column);
      return new Stamp.Words(column.first(), second.width());
    }
    return copied(need(((Piece.Text) piece).text()));
  }

  /** The pieces up to the next that has a column, so that they are copied as one. */
  private static List<Writer> writersFrom(List<Piece> pieces, int first) {
    List<Writer> run = new ArrayList<>();
    for (Piece piece : pieces.subList(first, pieces.size())) {
      if (piece instanceof Piece.Opaque other) {
        run.add(other.writer());
      } else if (piece instanceof Piece.Fixed fixed) {
        run.add(Writers.fixed(fixed.bytes()));
      } else {
        break;
      }
    }
    return run;
  }

  private Stamp copied(Column text) {
    textCount++;
    return new Stamp.Copied(text);
  }

  /** Has the step compute {@code column}. */
  public Column need(Column column) {
    readsColumns = true;
    columns.need(column);
    return column;
  }

  /** Whether blocks would beat writing event by event. */
  public boolean areWorthwhile() {
    return readsColumns && pieceCount <= MAX_PIECES && !columns.areTooMany();
  }

  public int cellCount() {
    return columns.cellCount();
  }

  /** Computes all that the presses read. */
  public Hot<Block.Step> step(EventEntrance entrance) {
    List<Block.Step> steps = new ArrayList<>(columns.steps());
    if (!opaque.isEmpty()) {
      int[] firsts = captured.stream().mapToInt(Column.Stored::first).toArray();
      steps.add(0, new Capture(entrance, opaque.toArray(Writer[]::new), firsts));
    }
    return new Hot<>(new All(steps.toArray(Block.Step[]::new)), Block.Step.class);
  }

  private record All(Block.Step[] steps) implements Block.Step {
    @Override
    public void run(Block block) {
      for (Block.Step step : steps) {
        step.run(block);
      }
    }
  }

  /** Writes all of an event's opaque pieces together, so that they share what it remembers. */
  private record Capture(EventEntrance entrance, Writer[] writers, int[] firsts)
      implements Block.Step {
    @Override
    public void run(Block block) {
      long[] cells = block.cells;
      int row = 0;
      for (; row < block.size() && block.texts.size() < TEXT_BYTES; row++) {
        block.frame.reset();
        entrance.enter(block.frame, Block.INDEX.at(cells, row), Block.DUE.at(cells, row));
        for (int i = 0; i < writers.length; i++) {
          int start = block.texts.size();
          writers[i].write(block.frame, block.texts);
          cells[firsts[i] + row] = block.textFrom(start);
        }
      }
      block.keepFirst(row);
    }
  }
}
