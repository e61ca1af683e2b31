package dev.spate.generator;

import java.util.List;

/**
 * A topic that a template writes to.
 *
 * @param partitions how many partitions to give it if it has to be created
 * @param columns the top-level fields of its values in order, or none if they are not all maps
 */
public record Topic(String name, int partitions, List<String> columns) {
  public Topic {
    columns = List.copyOf(columns);
  }
}
