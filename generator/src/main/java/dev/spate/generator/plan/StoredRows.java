package dev.spate.generator.plan;

import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.table.Numeral;
import dev.spate.generator.table.TableReader;
import dev.spate.generator.value.Boxes;
import dev.spate.generator.value.Decimals;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Kind;
import dev.spate.generator.value.Lookups;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Scalar;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table that were written out, in the template or in a file, by column. */
public final class StoredRows {
  private static final int MAX_CELLS = 10_000_000;
  private static final Object ABSENT = new Object();

  private final Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
  private int size;

  private StoredRows() {}

  static StoredRows read(Path file) {
    StoredRows stored = new StoredRows();
    try (Stream<Map<String, Object>> rows = TableReader.rows(file)) {
      rows.forEachOrdered(stored::add);
    }
    return stored;
  }

  static StoredRows of(Node values) {
    StoredRows stored = new StoredRows();
    values.list("'values'").forEach(row -> stored.add(map(row.mapping("a row of 'values'"))));
    return stored;
  }

  private static Map<String, @Nullable Object> map(Mapping mapping) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    mapping.entries().forEach(entry -> map.put(entry.name(), cell(entry.value())));
    return map;
  }

  private static @Nullable Object cell(Node node) {
    if (node instanceof Scalar scalar) {
      if (scalar.text().replace("$${", "").contains("${")) {
        throw node.position()
            .error("'values' holds fixed rows; put a column with a hole under 'fields', beside it");
      }
      return scalar.plain() && !scalar.text().contains("${")
          ? Boxes.ofPlain(scalar.text())
          : scalar.text().replace("$${", "${");
    }
    return node instanceof Mapping mapping
        ? map(mapping)
        : node.list("a cell").stream().map(StoredRows::cell).toList();
  }

  private void add(Map<String, ? extends @Nullable Object> row) {
    for (String name : row.keySet()) {
      columns.computeIfAbsent(name, same -> new ArrayList<>(Collections.nCopies(size, ABSENT)));
      if ((size + 1L) * columns.size() > MAX_CELLS) {
        throw new BadInputException(
            "a table that is read into memory may have " + MAX_CELLS + " cells at most");
      }
    }
    columns.forEach((name, cells) -> cells.add(row.containsKey(name) ? row.get(name) : ABSENT));
    size++;
  }

  int size() {
    return size;
  }

  Set<String> names() {
    return columns.keySet();
  }

  /** The column's cell in the row that {@code index} gives. */
  Value column(String name, Eval index) {
    List<@Nullable Object> cells = requireNonNull(columns.get(name));
    Type union =
        cells.stream()
            .map(cell -> cell == ABSENT ? Type.NULL : Boxes.typeOf(cell))
            .reduce(Type::union)
            .orElseThrow();
    // A whole number may be too long for the decimals that share its column.
    boolean tooLong =
        union.kind() == Kind.DECIMAL
            && cells.stream()
                .anyMatch(
                    cell -> cell instanceof Numeral n && !Decimals.fits(new BigDecimal(n.text())));
    Type type = tooLong ? union.union(Type.of(Kind.SPELT)) : union;
    Value column =
        Lookups.of(
            type,
            index,
            size,
            (frame, row) ->
                cells.get(row) == ABSENT ? Eval.ABSENT : Boxes.unbox(cells.get(row), type, frame));
    return type.kind() == Kind.TEXT || type.kind() == Kind.INTEGER
        ? column.withExamples(
            cells.stream()
                .filter(cell -> cell != ABSENT)
                .distinct()
                .limit(100)
                .map(Boxes::constant)
                .toList())
        : column;
  }

  /** A column of weights, in which an empty cell is 0. */
  double[] numbers(String name) {
    List<@Nullable Object> cells = requireNonNull(columns.get(name));
    double[] numbers = new double[size];
    for (int row = 0; row < size; row++) {
      Object cell = cells.get(row);
      if (cell instanceof Numeral number) {
        numbers[row] = Double.parseDouble(number.text());
      } else if (cell != null && cell != ABSENT) {
        throw new BadInputException(
            "the weights in '"
                + name
                + "' must be numbers, but row "
                + (row + 1)
                + " has '"
                + cell
                + "'");
      }
    }
    return numbers;
  }
}
