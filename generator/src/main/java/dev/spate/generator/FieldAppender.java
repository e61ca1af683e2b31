package dev.spate.generator;

/** Takes a field, whose JSON is a range of an array that it must not change or keep. */
@FunctionalInterface
public interface FieldAppender {
  void append(String name, byte[] json, int from, int length);
}
