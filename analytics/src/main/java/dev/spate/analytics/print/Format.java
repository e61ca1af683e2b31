package dev.spate.analytics.print;

/** How a result is spelled. */
public enum Format {
  TABLE,
  CSV,
  JSONL
}
