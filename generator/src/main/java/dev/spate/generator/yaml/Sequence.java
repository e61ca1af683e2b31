package dev.spate.generator.yaml;

import java.util.List;

/** A YAML list. */
public record Sequence(Position position, List<Node> items) implements Node {
  public Sequence {
    items = List.copyOf(items);
  }
}
