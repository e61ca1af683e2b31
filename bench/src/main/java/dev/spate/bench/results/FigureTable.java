package dev.spate.bench.results;

import dev.spate.bench.results.Figure.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Figures as a Markdown table whose columns line up in a terminal. */
public final class FigureTable {
  private FigureTable() {}

  public static String of(List<Figure> figures) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("measure", "spate", "baseline", "ratio", "target"));
    figures.forEach(figure -> rows.add(row(figure)));
    int[] widths = new int[rows.get(0).size()];
    List<String> rule = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      for (List<String> row : rows) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
      rule.add("-".repeat(widths[column]));
    }
    rows.add(1, rule);
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        table.append("| ").append(cell).append(" ".repeat(widths[column] - cell.length() + 1));
      }
      table.append("|\n");
    }
    return table.toString();
  }

  private static List<String> row(Figure figure) {
    Figure.Baseline baseline = figure.baseline();
    Figure.Target target = figure.target();
    Unit unit = figure.unit();
    return List.of(
        figure.title(),
        amount(Figure.median(figure.samples()), unit),
        baseline == null
            ? ""
            : amount(Figure.median(baseline.samples()), unit) + " " + baseline.name(),
        baseline == null ? "" : ratio(figure.score()),
        target == null
            ? ""
            : (target.atLeast() ? "≥ " : "≤ ")
                + (baseline == null ? amount(target.bound(), unit) : ratio(target.bound()))
                + (figure.meetsTarget() ? " met" : " MISSED"));
  }

  private static String ratio(double ratio) {
    if (ratio < 0.001) {
      return "< 1/1000";
    }
    return ratio < 0.095 ? "1/" + digits(1 / ratio) : digits(ratio) + "×";
  }

  private static String amount(double value, Unit unit) {
    return switch (unit) {
      case EVENTS_PER_SECOND ->
          value >= 1e6 ? digits(value / 1e6) + " M/s" : digits(value / 1e3) + " k/s";
      case MILLISECONDS -> value >= 1000 ? digits(value / 1000) + " s" : digits(value) + " ms";
      case BYTES -> digits(hundredths(value)) + " B";
      case MEBIBYTES -> digits(value) + " MiB";
      case PERCENT -> digits(hundredths(value)) + "%";
      case COUNT -> count(Math.round(value));
    };
  }

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static double hundredths(double value) {
    return Math.rint(value * 100) / 100;
  }

  /** Three significant ones, which is more than a benchmark knows. */
  private static String digits(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString()
        : "-";
  }
}
