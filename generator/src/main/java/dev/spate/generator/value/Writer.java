package dev.spate.generator.value;

import dev.spate.generator.text.Bytes;

/** Computes a value straight into bytes. An absent value writes none. */
@FunctionalInterface
public interface Writer extends Code {
  void write(Frame frame, Bytes out);

  /** Says what {@link #write} writes, for a whole {@link Block}. */
  default void layOut(Layout layout) {
    layout.opaque(this);
  }
}
