package dev.spate.service.sandbox;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Up to a thousand rows of a query's result, as text.
 *
 * @param types Spark's name for the type of each column
 * @param cut whether there are more
 */
public record ResultRows(
    List<String> columns, List<String> types, List<List<@Nullable String>> rows, boolean cut)
    implements Serializable {
  static final ResultRows NONE = new ResultRows(List.of(), List.of(), List.of(), false);
}
