package dev.spate.jdbc.write;

/** What to do about a table that holds rows. */
public enum OldRows {
  REFUSE,
  KEEP,
  /** Keeps them, and lets only a topic that has a key update them. */
  PROTECT,
  REMOVE
}
