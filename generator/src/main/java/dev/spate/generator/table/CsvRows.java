package dev.spate.generator.table;

import dev.spate.generator.BadInputException;
import dev.spate.generator.table.CsvColumn.Mark;
import dev.spate.generator.table.CsvLines.Line;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CSV table. A first pass checks every row and types the columns; the second gives the rows. */
final class CsvRows implements TableReader.Rows {
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");

  /** What the unnamed first column is called that pandas and R write. */
  private static final String INDEX_COLUMN = "column1";

  private final String name;
  private final CsvLayout layout;
  private final List<CsvColumn> columns = new ArrayList<>();
  private final CsvLines lines;

  CsvRows(Path file, String name) throws IOException {
    this.name = name;
    CsvLayout found = CsvLayout.of(file, name);
    layout = found == null ? new CsvLayout(',', new Line(0, List.of())) : found;
    nameColumns();
    typeColumns(file);
    lines = new CsvLines(file, name, layout.separator());
  }

  private void nameColumns() {
    Line header = layout.header();
    if (header.filled() > 0
        && header.cells().stream().allMatch(cell -> cell.isEmpty() || CsvColumn.isNumber(cell))) {
      throw mistake(
          header,
          "the header "
              + shown(header)
              + " holds only numbers; add a line of column names above it, or put quotes around"
              + " numbers with a decimal comma");
    }
    Set<String> names = new HashSet<>();
    for (String cell : header.cells().subList(0, header.reach())) {
      String column = Formulas.unguard(cell).strip();
      column = column.isEmpty() && columns.isEmpty() ? INDEX_COLUMN : column;
      if (!column.isEmpty() && !names.add(column)) {
        throw mistake(
            header, "two columns are called " + TableReader.quote(column) + "; rename one");
      }
      columns.add(new CsvColumn(column));
    }
  }

  private void typeColumns(Path file) throws IOException {
    Line last = null;
    long rows = 0;
    try (CsvLines all = new CsvLines(file, name, layout.separator())) {
      for (Line line; (line = nextRow(all)) != null; rows++) {
        checkWidth(line);
        for (int i = 0; i < columns.size(); i++) {
          columns.get(i).see(line.number(), line.cells().get(i));
        }
        last = line;
      }
    }
    if (last != null && rows > 2 && isTotal(last)) {
      throw mistake(
          last,
          "the last row, "
              + shown(last)
              + ", looks like a total; delete it, or move it up if it is data");
    }
    Set<Mark> proven = EnumSet.noneOf(Mark.class);
    columns.stream().map(CsvColumn::provenMark).filter(Objects::nonNull).forEach(proven::add);
    columns.forEach(column -> column.settle(name, layout.separator(), proven));
  }

  private void checkWidth(Line line) {
    List<String> cells = line.cells();
    if (cells.size() < columns.size()) {
      throw mistake(
          line,
          shown(line)
              + " has "
              + cells.size()
              + " of the "
              + columns.size()
              + " cells that the header on line "
              + layout.header().number()
              + " names; add the missing cells, or delete the line");
    }
    for (int i = 0; i < cells.size(); i++) {
      if (!cells.get(i).isEmpty() && (i >= columns.size() || columns.get(i).name().isEmpty())) {
        throw mistake(
            line,
            TableReader.quote(cells.get(i))
                + " is in column "
                + (i + 1)
                + ", which the header on line "
                + layout.header().number()
                + " does not name; name the column, put quotes around a cell that holds the"
                + " separator, or leave a blank row under a title");
      }
    }
  }

  private static boolean isTotal(Line line) {
    List<String> filled = line.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    return filled.size() > 1
        && TOTAL.matcher(filled.get(0)).matches()
        && filled.stream().skip(1).allMatch(CsvColumn::isNumber);
  }

  /** Passes over the title, blank rows, and the header where joined files repeat it. */
  private @Nullable Line nextRow(CsvLines from) throws IOException {
    Line header = layout.header();
    for (Line line; (line = from.next()) != null; ) {
      boolean repeat = columns.size() > 1 && line.cells().equals(header.cells());
      if (line.number() > header.number() && !line.isBlank() && !repeat) {
        return line;
      }
    }
    return null;
  }

  @Override
  @SuppressWarnings("NullAway") // A row's cells may be null, which its public type cannot say.
  public @Nullable Map<String, Object> next() throws IOException {
    Line line = nextRow(lines);
    if (line == null) {
      return null;
    }
    checkWidth(line);
    Map<String, Object> row = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      CsvColumn column = columns.get(i);
      if (!column.name().isEmpty()
          && !(column.isEmpty() && layout.header().cells().get(i).isEmpty())) {
        row.put(column.name(), column.convert(line.cells().get(i)));
      }
    }
    return row;
  }

  private String shown(Line line) {
    return TableReader.quote(String.join(String.valueOf(layout.separator()), line.cells()));
  }

  private BadInputException mistake(Line line, String problem) {
    return new BadInputException(name + ":" + line.number() + ": " + problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
