package dev.spate.service.preview;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.text.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How often a field has each value. A list counts as its length. */
final class ValueCounts {
  private static final int BINS = 12;
  private static final int TOP = 5;
  private static final int MAX_CHARS = 80;
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:[\\d:.Z+-]+)?");

  /** A value, where it lies on a line, and how often it came. */
  private record Point(String text, BigDecimal place, int count) {}

  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private final Set<String> types = new TreeSet<>();
  private int total;

  void add(String type, String value) {
    types.add(type);
    counts.merge(value, 1, Integer::sum);
    total++;
  }

  /** Of the {@code places} where the field could be, {@code maps} hold a map. */
  Preview.Field summary(String name, int places, int maps) {
    if (types.contains("decimal")) {
      types.remove("integer");
    }
    if (maps > 0) {
      types.add("map");
    }
    String type = types.isEmpty() ? "null" : String.join(" or ", types);
    List<Point> points = List.of();
    if (Set.of("integer", "decimal", "list").contains(type)) {
      points = points(BigDecimal::new);
    } else if (type.equals("text") && counts.keySet().stream().allMatch(TIME.asMatchPredicate())) {
      points = times();
      type = points.isEmpty() ? type : points.get(0).text().length() == 10 ? "date" : "time";
    }
    List<Map.Entry<String, Integer>> commonest =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(BINS)
            .toList();
    // Values that are all rare are only examples, and have no shares.
    int most = commonest.isEmpty() ? 0 : commonest.get(0).getValue();
    boolean rare = counts.size() > TOP && most < Math.max(3, 0.01 * total);
    String values =
        points.size() > TOP
            ? cut(points.get(0).text()) + " to " + cut(points.get(points.size() - 1).text())
            : top(commonest, rare);
    int nulls = places - total - maps;
    return new Preview.Field(
        StringUtils.abbreviateMiddle(name, "…", 2 * MAX_CHARS),
        type,
        nulls == 0 ? "-" : percent((double) nulls / places),
        counts.size(),
        type.equals("list") ? "lengths " + values : values,
        points.isEmpty()
            ? commonest.stream().limit(rare ? 0 : BINS).map(Map.Entry::getValue).toList()
            : histogram(points, type.equals("integer") || type.equals("list")));
  }

  private String top(List<Map.Entry<String, Integer>> commonest, boolean rare) {
    StringJoiner top = new StringJoiner(", ");
    for (Map.Entry<String, Integer> value : commonest.subList(0, Math.min(TOP, commonest.size()))) {
      String text = value.getKey().isBlank() ? '"' + value.getKey() + '"' : value.getKey();
      top.add(cut(text) + (rare ? "" : " (" + percent((double) value.getValue() / total) + ")"));
    }
    return top.toString();
  }

  /** Never rounds some to none, or most to all. */
  private static String percent(double share) {
    return share < 0.005
        ? "<1%"
        : share >= 0.995 && share < 1 ? ">99%" : Math.round(100 * share) + "%";
  }

  private List<Point> times() {
    try {
      return points(text -> BigDecimal.valueOf(Times.micros(Times.instant(text))));
    } catch (BadInputException onlyLooksLikeOne) {
      return List.of();
    }
  }

  private List<Point> points(Function<String, BigDecimal> place) {
    return counts.entrySet().stream()
        .map(it -> new Point(it.getKey(), place.apply(it.getKey()), it.getValue()))
        .sorted(Comparator.comparing(Point::place))
        .toList();
  }

  private static List<Integer> histogram(List<Point> points, boolean whole) {
    BigDecimal least = points.get(0).place();
    double span = distance(least, points.get(points.size() - 1));
    // Each bin of a few whole numbers covers equally many, or an even spread would look like a
    // comb.
    boolean few = (whole && span < BINS * BINS) || span == 0;
    double width = few ? Math.ceil((span + 1) / BINS) : span / BINS;
    int[] bins = new int[Math.min(BINS, (int) (span / width) + 1)];
    int last = bins.length - 1;
    for (Point point : points) {
      bins[Math.min(last, (int) (distance(least, point) / width))] += point.count();
    }
    if (few) {
      // The last covers those that are left, and would otherwise look like a drop.
      bins[last] = (int) Math.round(bins[last] * width / (span % width + 1));
    }
    return Arrays.stream(bins).boxed().toList();
  }

  private static double distance(BigDecimal from, Point to) {
    return to.place().subtract(from, MathContext.DECIMAL64).doubleValue();
  }

  private static String cut(String text) {
    return StringUtils.abbreviate(text, "…", MAX_CHARS);
  }
}
