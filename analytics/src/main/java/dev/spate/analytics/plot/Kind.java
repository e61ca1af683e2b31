package dev.spate.analytics.plot;

/** How a chart shows its values. */
public enum Kind {
  BAR,
  LINE,
  SCATTER
}
