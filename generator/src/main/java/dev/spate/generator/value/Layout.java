package dev.spate.generator.value;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.text.Bytes;
import dev.spate.generator.text.Digits;
import dev.spate.generator.text.IsoTimes;
import dev.spate.generator.text.TimeFormat;
import dev.spate.generator.text.Times;
import dev.spate.generator.text.Varints;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What writers write, as a flat list of pieces for a {@link Block}. A writer that cannot be taken
 * apart stays one piece, which is written event by event and then copied into place.
 */
public final class Layout {
  private static final byte[] NONE = {};

  private final Columns columns;
  private final List<Piece> pieces = new ArrayList<>();

  public Layout(Columns columns) {
    this.columns = columns;
  }

  public Columns columns() {
    return columns;
  }

  /** The pieces of {@code writer}, which are not added to these. */
  List<Piece> apart(Writer writer) {
    Layout apart = new Layout(columns);
    writer.layOut(apart);
    return apart.pieces;
  }

  void add(Piece piece) {
    int last = pieces.size() - 1;
    if (piece instanceof Piece.Fixed more
        && last >= 0
        && pieces.get(last) instanceof Piece.Fixed fixed) {
      pieces.set(last, fixed.between(NONE, more.bytes()));
    } else {
      pieces.add(piece);
    }
  }

  public void fixed(byte... bytes) {
    if (bytes.length > 0) {
      add(new Piece.Fixed(bytes));
    }
  }

  public void opaque(Writer writer) {
    add(new Piece.Opaque(writer));
  }

  void chosen(Column position, List<byte[]> options) {
    Piece.Choice choice = new Piece.Choice(position, options);
    if (options.size() <= Piece.Choice.MAX_OPTIONS && choice.width() < Stamp.OVERRUN) {
      add(choice);
    } else {
      encoded(position, (at, frame, out) -> out.append(options.get((int) at)));
    }
  }

  public void formatted(Column time, TimeFormat format) {
    Encoder encoder = (micros, frame, out) -> format.append(micros, out);
    Bytes sample = new Bytes();
    format.append(0, sample);
    if (format.resolutionMicros() == Times.SECOND && sample.size() < Stamp.OVERRUN) {
      add(new Piece.Second(time, sample.size(), encoder));
    } else {
      encoded(time, encoder);
    }
  }

  void isoTime(Column time) {
    formatted(time, IsoTimes.TO_THE_SECOND);
    Column millis = columns.of(time, micros -> Math.floorMod(micros, 1_000_000) / 1000);
    chosen(requireNonNull(millis), IntStream.range(0, 1000).mapToObj(IsoTimes::ending).toList());
  }

  /** A column as {@code encoder} writes it, with a frame in which no event has been entered. */
  public void encoded(Column column, Encoder encoder) {
    add(new Piece.Text(columns.define(first -> new Encode(first, column, encoder), column)));
  }

  public void varint(Column number) {
    add(new Piece.Varint(number));
  }

  /** The lowest {@code width} bytes of each number, lowest first. */
  public void word(Column bits, int width) {
    add(new Piece.Word(bits, width));
  }

  /**
   * Adds what {@code content} writes, after the varint of its length shifted left.
   *
   * @return false, having added nothing, if only writing it would tell the length
   */
  public boolean measured(Writer content, int shift) {
    List<Piece> parts = apart(content);
    if (parts.size() == 1 && parts.get(0) instanceof Piece.Choice choice) {
      chosen(
          choice.position(), choice.options().stream().map(one -> measured(one, shift)).toList());
      return true;
    }
    long fixed = 0;
    Column varying = null;
    for (Piece part : parts) {
      if (part instanceof Piece.Fixed bytes) {
        fixed += bytes.bytes().length;
      } else if (part instanceof Piece.Second second) {
        fixed += second.width();
      } else {
        Column length = length(part);
        if (length == null) {
          return false;
        }
        varying = varying == null ? length : columns.of(varying, length, Long::sum);
      }
    }
    long known = fixed;
    if (varying == null) {
      fixed(Varints.of(known << shift));
    } else {
      varint(requireNonNull(columns.of(varying, more -> (known + more) << shift)));
    }
    parts.forEach(this::add);
    return true;
  }

  private static byte[] measured(byte[] content, int shift) {
    Bytes all = new Bytes();
    Varints.append((long) content.length << shift, all);
    all.append(content);
    return all.toArray();
  }

  private @Nullable Column length(Piece piece) {
    if (piece instanceof Piece.Choice choice) {
      return columns.lookedUp(
          choice.position(), choice.options().stream().mapToLong(one -> one.length).toArray());
    }
    if (piece instanceof Piece.Whole whole) {
      return columns.of(whole.number(), Layout::characters);
    }
    return piece instanceof Piece.Text text ? columns.of(text.text(), Frame::length) : null;
  }

  private static long characters(long number) {
    int digits = 1;
    while (digits < 19 && Math.abs(number) >= Digits.power(digits)) {
      digits++;
    }
    return number < 0 ? digits + 1 : digits;
  }

  /** The pieces, with fixed bytes taken into a neighbour wherever one can hold them. */
  List<Piece> packed() {
    List<Piece> packed = new ArrayList<>();
    for (Piece piece : pieces) {
      int last = packed.size() - 1;
      Piece both = null;
      if (last >= 0 && piece instanceof Piece.Fixed after) {
        both = packed.get(last).between(NONE, after.bytes());
      } else if (last >= 0 && packed.get(last) instanceof Piece.Fixed before) {
        both = piece.between(before.bytes(), NONE);
      }
      if (both == null) {
        packed.add(piece);
      } else {
        packed.set(last, both);
      }
    }
    return packed;
  }

  private record Encode(int first, Column column, Encoder encoder) implements Block.Step {
    @Override
    public void run(Block block) {
      long[] cells = block.cells;
      int size = block.size();
      for (int row = 0; row < size; row++) {
        int start = block.texts.size();
        encoder.encode(column.at(cells, row), block.frame, block.texts);
        cells[first + row] = block.textFrom(start);
      }
    }
  }
}
