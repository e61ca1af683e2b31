package dev.spate.generator.slice;

/** The part of the output from one mark (included) until another. */
public record Stretch(Mark from, Mark until) {}
