package dev.spate.analytics.print;

/** The size of a terminal, in characters. */
public record Screen(int columns, int rows) {}
