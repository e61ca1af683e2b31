package dev.spate.generator;

import java.util.Locale;

/** A way in which {@code faults} spoils an event. An event has one at most. */
public enum Fault {
  /** Keeps its place, with its time set back. */
  LATE,
  /** Is followed by a copy of itself. */
  DUPLICATE,
  /** Is not sent. */
  DROP,
  /** Has its JSON cut short. */
  MALFORMED,
  /** Has its key and no value. */
  TOMBSTONE;

  /** Its key in a template. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
