package dev.spate.generator.format;

import dev.spate.generator.text.Bytes;
import dev.spate.generator.text.Literal;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Writer;
import dev.spate.generator.value.Writers;
import java.util.List;

/** Writers of the pieces that Avro and Protobuf are both made of. */
public final class Binary {
  public static final Writer NOTHING = fixed(new byte[0]);

  private Binary() {}

  public static void appendVarint(long value, Bytes out) {
    byte[] array = out.reserve(10);
    int at = out.size();
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      array[at++] = (byte) (rest | 0x80);
    }
    array[at] = (byte) rest;
    out.size(at + 1);
  }

  public static void appendZigzag(long value, Bytes out) {
    appendVarint((value << 1) ^ (value >> 63), out);
  }

  public static Writer fixed(byte[] bytes) {
    return new Fixed(Literal.of(bytes));
  }

  private record Fixed(Literal bytes) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      bytes.append(out);
    }
  }

  /** The varint of a number that is known now. */
  public static Writer varint(long value) {
    Bytes out = new Bytes(10);
    appendVarint(value, out);
    return fixed(out.toArray());
  }

  public static Writer varint(Eval value) {
    return new Varint(value);
  }

  private record Varint(Eval value) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      appendVarint(value.eval(frame), out);
    }
  }

  public static Writer zigzag(Eval value) {
    return new Zigzag(value);
  }

  private record Zigzag(Eval value) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      appendZigzag(value.eval(frame), out);
    }
  }

  /** The lowest {@code length} bytes, lowest first. */
  public static Writer littleEndian(Eval value, int length) {
    return new LittleEndian(value, length);
  }

  private record LittleEndian(Eval value, int length) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      out.appendWord(value.eval(frame), length);
    }
  }

  /** What {@code content} writes, after its length as a varint. */
  public static Writer afterVarintLength(Writer content) {
    return new Measured(content, 0);
  }

  /** What {@code content} writes, after its length as a zigzag varint. */
  public static Writer afterZigzagLength(Writer content) {
    return new Measured(content, 1);
  }

  /** Most lengths take one byte, so that much is left free and the content is not copied. */
  private record Measured(Writer content, int shift) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      int start = out.size();
      out.append(0);
      content.write(frame, out);
      int length = (out.size() - start - 1) << shift;
      if (length < 0x80) {
        out.array()[start] = (byte) length;
      } else {
        widen(start, length, out);
      }
    }
  }

  private static void widen(int start, int length, Bytes out) {
    int more = (31 - Integer.numberOfLeadingZeros(length)) / 7;
    int end = out.size();
    byte[] array = out.reserve(more);
    System.arraycopy(array, start + 1, array, start + 1 + more, end - start - 1);
    out.size(start);
    appendVarint(length, out);
    out.size(end + more);
  }

  /** Each in turn. */
  public static Writer sequence(List<Writer> writers) {
    return writers.isEmpty() ? NOTHING : Writers.sequence(writers.toArray(Writer[]::new));
  }

  public static Writer both(Writer first, Writer second) {
    return new Both(first, second);
  }

  private record Both(Writer first, Writer second) implements Writer {
    @Override
    public void write(Frame frame, Bytes out) {
      first.write(frame, out);
      second.write(frame, out);
    }
  }

  /**
   * Cuts the body that begins at {@code start} so that no reader takes it. Protobuf that is cut
   * between two fields is still sound, so the cut is always in the last.
   */
  public static void spoil(Bytes out, int start) {
    if (out.size() > start) {
      out.size(out.size() - 1);
    } else {
      out.append(0x80); // A varint with no end.
    }
  }
}
