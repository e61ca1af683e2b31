package dev.spate.generator.value;

/**
 * A node in the tree that a template compiles to. Write a node that has children as a record, and
 * {@link Hot} makes it fast.
 */
public interface Code {}
