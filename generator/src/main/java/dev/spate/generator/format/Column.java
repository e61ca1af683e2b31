package dev.spate.generator.format;

import java.util.List;
import java.util.Map;

/** The type of the JSON that a schema's bodies are read as. Any part of it may be null. */
public sealed interface Column {
  /** A type with no parts. A type that holds itself is, at that place, {@link #TEXT}. */
  enum Simple implements Column {
    NULL,
    BOOLEAN,
    INTEGER,
    FRACTION,
    DATE,
    TIMESTAMP,
    TEXT
  }

  /** An exact number. */
  record Decimal(int precision, int scale) implements Column {}

  /** A list. */
  record ListOf(Column item) implements Column {}

  /** A map whose keys are data. */
  record MapOf(Column value) implements Column {}

  /** A record, with its fields in order. */
  record Fields(Map<String, Column> byName) implements Column {}

  /** A union. */
  record AnyOf(List<Column> branches) implements Column {}
}
