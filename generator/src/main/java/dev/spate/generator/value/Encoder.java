package dev.spate.generator.value;

import dev.spate.generator.text.Bytes;

/** Writes a value that has been computed. */
@FunctionalInterface
public interface Encoder {
  void encode(long value, Frame frame, Bytes out);
}
