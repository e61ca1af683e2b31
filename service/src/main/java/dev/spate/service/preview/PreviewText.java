package dev.spate.service.preview;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.analytics.internal.text.DisplayText;
import dev.spate.generator.internal.preview.SourceOutline;
import dev.spate.generator.internal.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Lays a preview out in lines, in which no character can command a terminal.
 *
 * @param width the most columns in a line
 * @param records how many of each topic's to show
 */
public record PreviewText(int width, int records) {
  private static final String BARS = "▁▂▃▄▅▆▇";
  private static final int MIN_NAME = 24;

  public List<String> lines(Preview preview) {
    List<String> lines = new ArrayList<>();
    for (Preview.Sample topic : preview.topics()) {
      lines.add(heading(topic, preview.sources()));
      topic.records().stream().limit(records).forEach(record -> lines.addAll(record(record)));
      lines.addAll(fields(topic.fields()));
      if (topic.moreFields() > 0) {
        lines.add(String.format(Locale.ROOT, "   and %,d more", topic.moreFields()));
      }
      lines.add("");
    }
    return lines.subList(0, lines.size() - 1).stream()
        .map(line -> DisplayText.clip(TerminalText.oneLine(line), width).stripTrailing())
        .toList();
  }

  private static String heading(Preview.Sample topic, List<SourceOutline> sources) {
    String from =
        sources.stream()
            .filter(
                source ->
                    source.steps().stream().anyMatch(step -> step.topics().contains(topic.name())))
            .map(source -> source.kind() + " " + source.name())
            .collect(joining(", "));
    String sample =
        topic.sampled() == 0
            ? "no record in the sample"
            : String.format(Locale.ROOT, "a sample of %,d", topic.sampled());
    String tombstones =
        topic.tombstones() == 0
            ? ""
            : String.format(Locale.ROOT, ", with %,d tombstones", topic.tombstones());
    return "── %s (from %s; %s%s)".formatted(topic.name(), from, sample, tombstones);
  }

  /** Fills each line with whole fields. */
  private List<String> record(RecordText record) {
    List<String> parts = new ArrayList<>();
    if (record.key() != null) {
      parts.add("key " + record.key() + " ");
    }
    record.headers().forEach(header -> parts.add("header " + header + " "));
    JsonNode value = FieldTally.parse(requireNonNullElse(record.value(), "(tombstone)"));
    if (value.isObject() && !value.isEmpty()) {
      value.forEachEntry((name, field) -> parts.add(name + ": " + field + " "));
    } else {
      parts.add(value.isTextual() ? value.asText() : value.toString());
    }
    List<String> lines = new ArrayList<>(List.of(" •"));
    for (String part : parts) {
      String last = lines.get(lines.size() - 1);
      if (last.length() > 2 && DisplayText.width(last + part) > width) {
        lines.add("   " + part);
      } else {
        lines.set(lines.size() - 1, last + " " + part);
      }
    }
    return lines;
  }

  private List<String> fields(List<Preview.Field> fields) {
    if (fields.isEmpty()) {
      return List.of();
    }
    int names =
        Math.min(Math.max(MIN_NAME, width / 3), widest(fields.stream().map(Preview.Field::name)));
    String row =
        "   %s  %-" + widest(fields.stream().map(Preview.Field::type)) + "s  %5s  %8s  %-12s  %s";
    List<String> lines = new ArrayList<>(List.of(""));
    lines.add(
        row.formatted(padded("field", names), "type", "nulls", "distinct", "histogram", "values"));
    for (Preview.Field field : fields) {
      lines.add(
          row.formatted(
              padded(field.name(), names),
              field.type(),
              field.nulls(),
              String.format(Locale.ROOT, "%,d", field.distinct()),
              bars(field.histogram()),
              field.values()));
    }
    return lines;
  }

  private static int widest(Stream<String> texts) {
    return texts
        .map(TerminalText::oneLine)
        .mapToInt(DisplayText::width)
        .reduce("field".length(), Math::max);
  }

  /** A path that is too long loses its start, since its end tells it from its neighbours. */
  private static String padded(String path, int columns) {
    String shown = reversed(DisplayText.clip(reversed(TerminalText.oneLine(path)), columns));
    return shown + " ".repeat(columns - DisplayText.width(shown));
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static String bars(List<Integer> counts) {
    int most = counts.stream().reduce(1, Math::max);
    return counts.stream()
        .map(
            count ->
                count == 0
                    ? " "
                    : String.valueOf(
                        BARS.charAt((int) Math.round((BARS.length() - 1.0) * count / most))))
        .collect(joining());
  }
}
