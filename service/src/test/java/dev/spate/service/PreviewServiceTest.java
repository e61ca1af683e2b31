package dev.spate.service;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.analytics.internal.text.DisplayText;
import dev.spate.generator.Event;
import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import dev.spate.generator.internal.preview.SourceOutline;
import dev.spate.service.preview.Preview;
import dev.spate.service.preview.PreviewText;
import dev.spate.service.preview.RecordText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class PreviewServiceTest {
  static final List<String> EXAMPLES = Examples.names();

  private static Preview preview(String yaml) {
    return PreviewService.run(new TemplateFile("t.yaml", yaml, null));
  }

  private static Map<String, Integer> sampled(String yaml) {
    Map<String, Integer> counts = new HashMap<>();
    preview(yaml).topics().forEach(topic -> counts.put(topic.name(), topic.sampled()));
    return counts;
  }

  @ParameterizedTest
  @FieldSource("EXAMPLES")
  void eachTopicOfAnExampleShowsItsRealFirstEvent(String name) {
    for (Preview.Sample topic : preview(Examples.text(name)).topics()) {
      Event first =
          Template.example(name)
              .run()
              .withoutFaults()
              .events()
              .filter(event -> event.topic().equals(topic.name()))
              .findFirst()
              .orElseThrow();
      assertThat(topic.records()).hasSize(3).first().isEqualTo(RecordText.of(first));
    }
  }

  @Test
  void aSlowStreamAndALateStepAreSampledToo() {
    assertThat(
            sampled(
                """
            streams:
              fast: {rate: 5000/s, value: 1}
              slow: {rate: 1/d, value: 2}
              never: {when: "${index < 0}", value: 3}
            flows:
              order:
                rate: 1000/s
                steps:
                  placed: {topic: orders, value: 4, next: [{to: shipped, after: 2d}]}
                  shipped: {topic: shipments, value: 5}
            """))
        .isEqualTo(
            Map.of("fast", 1000, "slow", 1000, "never", 0, "orders", 1000, "shipments", 1000));
  }

  @Test
  void streamsThatShareATopicKeepTheirProportions() {
    Preview preview =
        preview(
            "streams: {a: {topic: t, rate: 9/s, value: a}, b: {topic: t, rate: 1/s, value: b}}");
    assertThat(preview.topics().get(0).fields().get(0).values()).isEqualTo("a (90%), b (10%)");
  }

  @Test
  void eachFieldIsSummarised() {
    Preview preview =
        preview(
            """
            streams:
              s:
                rate: 1/d
                count: 100
                key: k${index % 2}
                value:
                  id: ${9007199254740993 + index}
                  price: ${if(index % 4 == 0, null, 1.50)}
                  day: ${format(time, 'yyyy-MM-dd')}
                  no_day: 2025-99-99
                  items: {repeat: "${index % 2 * 3}", of: {n: "${item}"}}
            """);
    assertThat(preview.topics().get(0).fields())
        .extracting(
            field ->
                List.of(field.name(), field.type(), field.nulls(), field.distinct(), field.values())
                    .toString())
        .containsExactly(
            "[(key), text, -, 2, k0 (50%), k1 (50%)]",
            "[id, integer, -, 100, 9007199254740993 to 9007199254741092]",
            "[price, decimal, 25%, 1, 1.50 (100%)]",
            "[day, date, -, 100, 2025-01-01 to 2025-04-10]",
            "[no_day, text, -, 1, 2025-99-99 (100%)]",
            "[items, list, -, 2, lengths 0 (50%), 3 (50%)]",
            "[items[].n, integer, -, 3, 0 (33%), 1 (33%), 2 (33%)]");
    assertThat(preview.topics().get(0).fields().get(5).histogram()).containsExactly(50, 0, 0, 50);
  }

  private static List<String> namesAndTypes(String stream) {
    return preview("streams: {s: " + stream + "}").topics().get(0).fields().stream()
        .map(field -> field.name() + " " + field.type())
        .toList();
  }

  @Test
  void textThatLooksLikeANumberAndAnEmptyMapKeepTheirTypes() {
    assertThat(namesAndTypes("{key: \"${padLeft(index, 3, '0')}\", value: {tags: {}}}"))
        .containsExactly("(key) text", "tags map");
    assertThat(namesAndTypes("{value: '[1e999999999, 1e-999999999]'}"))
        .containsExactly("(value) list", "(value)[] decimal");
  }

  @Test
  void keysThatAreDataShareALine() {
    assertThat(namesAndTypes("{value: '{\"by\": {\"${uuid()}\": {\"n\": 1}}, \"last\": true}'}"))
        .containsExactly("by.*.n integer", "last boolean");
  }

  @Test
  void anEvenSpreadLooksEven() {
    Preview preview = preview("streams: {s: {count: 130, value: '${index % 13}'}}");
    assertThat(preview.topics().get(0).fields().get(0).histogram()).containsOnly(20);
  }

  @Test
  void aLongPathKeepsItsEndAndFieldsThatAreLeftOutAreCounted() {
    String fields = IntStream.range(0, 310).mapToObj(n -> "f" + n + ": 1").collect(joining(", "));
    Preview preview =
        preview("streams: {s: {value: {%s: {%s}}}}".formatted("a".repeat(200), fields));
    assertThat(new PreviewText(80, 1).lines(preview))
        .anyMatch(line -> line.matches(" +…a+\\.f299 +integer .*"))
        .endsWith("   and 10 more");
  }

  @Test
  void theOutlineHasPicksStepsAndTheRateOverADay() {
    SourceOutline checkout = preview(Examples.text("shop")).sources().get(2);
    assertThat(checkout.picks()).containsExactly("customers", "products");
    assertThat(checkout.steps().get(1))
        .isEqualTo(new SourceOutline.Step("paid", List.of("payments"), List.of("shipped", "paid")));

    String burst =
        "streams: {s: {rate: 2/s, shape: {burst: {at: 10m, for: 5m, times: 10}}, value: 1}}";
    assertThat(preview(burst).sources().get(0).rates())
        .hasSize(288)
        .startsWith(2.0, 2.0, 20.0, 2.0);
  }

  @Test
  void theTextFitsItsWidthAndCannotCommandATerminal() {
    Preview preview =
        preview("streams: {s: {key: \"\\e[2J\", value: {\"\\e[31m\": \"漢字\\n${fill(300)}\"}}}");
    assertThat(new PreviewText(60, 3).lines(preview))
        .anyMatch(line -> line.contains("\\u001b[31m"))
        .allMatch(
            line ->
                DisplayText.width(line) <= 60 && line.chars().noneMatch(Character::isISOControl));
  }
}
