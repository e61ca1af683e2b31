package dev.spate.generator;

import static dev.spate.generator.Fixtures.collect;
import static dev.spate.generator.Fixtures.digest;
import static dev.spate.generator.Fixtures.expression;
import static dev.spate.generator.Fixtures.json;
import static dev.spate.generator.Fixtures.stream;
import static dev.spate.generator.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.Fixtures.Collector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      1 + 2 * 3 - -1 => 8
      (1 + 2) * 3 % 5 => 4
      -7 % 3 => 2
      7 / 2 => 3.5
      0.1 + 0.2 => 0.3
      19.90 * 3 => 59.70
      1.5 - 2 => -0.5
      5.5 % 2 => 1.5
      1e3 + 1 => 1001.0
      9007199254740993 + index => 9007199254740993
      -9223372036854775806 + index => -9223372036854775806
      round(2.5) => 3
      round(-5 / 2) => -3
      round(10, 2) => 10.00
      round(2.675, 2) => 2.68
      round(-1 / 3, 2) => -0.33
      round(1e-7, 2) => 0.00
      round(1e14 / 3, 2) => 33333333333333.33
      floor(-0.5) => -1
      clamp(index, 1, 5) => 1
      clamp(5.5, 1, 5.25) => 5.25
      min(3, 1.5, 2) => 1.5
      max(-1 / 2, -1) => -0.5
      abs(-1.50) => 1.50
      pow(2, 10) + sqrt(16) + sin(0) + cos(0) + log(1) => 1029.0
      0 / -5 => 0.0
      1 < 2 && !(2 <= 1) || false => true
      1.0 == 1 && 1 != 2 && 0.5 > 0.25 && 'a' < 'b' => true
      null == null && index != null && !(null < 1) => true
      if(index == 0, 'a', 1) == 'a' => true
      null ?? 1 + 1 => 2
      maybe(0, 5) + 1 => null
      upper(maybe(0, 'a')) => null
      optional(0, 5) ?? 6 => 6
      if(index == 0, 1, 1 / index) => 1.0
      'it''s "so" \\ ' => "it's \\"so\\" \\\\ "
      concat('a', 1, null, 2.50, true) => "a12.50true"
      concat(upper('title'), lower('TITLE'), upper('éß')) => "TITLEtitleÉSS"
      text(42) => "42"
      time => "2025-01-01T00:00:00.000Z"
      time - 5m + 250ms => "2024-12-31T23:55:00.250Z"
      time + 2 * 1h30m => "2025-01-01T03:00:00.000Z"
      (time + 90s) - time => 90
      1h / 30m + elapsed => 2.0
      time > '2024-12-31' => true
      epochMillis(time) + epochSeconds('1970-01-01T00:00:01Z') => 1735689600001
      format(time, 'EEE d MMMM yy, h a') => "Wed 1 January 25, 12 AM"
      format(time, 'yyyy-MM-dd''T''HH:mmXXX', 'Asia/Kolkata') => "2025-01-01T05:30+05:30"
      format(time, 'HH', oneOf('Asia/Tokyo', 'Asia/Seoul')) => "09"
      weighted('a', index, 'b', 1) => "b"
      """)
  void givesTheRightJson(String expression, String json) {
    assertThat(Objects.toString(expression(expression).event(0).value())).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      9223372036854775807 + index => overflow
      4000000000 * (4000000000 * index) => overflow
      round(1e300 * index) => overflow
      123456789.123 * (123456789.123 * index) => overflow
      1 / (index - 1) => infinity
      5 % (index - 1) => division by zero
      log(1 - index) => infinity
      sqrt(-index) => NaN
      int(index, 0) => the range is empty
      unique(5, 5) => has run out
      weighted('a', 1 - index) => weights must add up
      """)
  void aValueThatCannotBeComputedNamesItsFieldAndEvent(String expression, String problem) {
    Template template = Template.parse(stream("value:\n  fine: 1\n  wrong: ${" + expression + "}"));
    Collector sink = new Collector();

    assertThatThrownBy(() -> template.run().count(5).into(sink))
        .isInstanceOf(TemplateException.class)
        .hasMessageContainingAll("template:5:14: in s.value.wrong: ", problem, "at event 1 of s");
    assertThat(sink.events).hasSize(1);
    assertThat(sink.closed).isTrue();
  }

  @Test
  void aFailurePastTheCountIsNeverSeen() {
    Template template = expression("unique(1, 20000)");

    assertThat(
            collect(template.run().count(20_000).threads(3)).stream()
                .map(event -> Integer.valueOf(event.value()))
                .sorted()
                .toList())
        .isEqualTo(IntStream.rangeClosed(1, 20_000).boxed().toList());
  }

  @Test
  void uuidsAreVersionFourAndDistinct() {
    List<UUID> ids =
        json(expression("uuid()"), 5000).stream()
            .map(node -> UUID.fromString(node.asText()))
            .toList();

    assertThat(new HashSet<>(ids))
        .hasSize(5000)
        .allMatch(id -> id.version() == 4 && id.variant() == 2);
    assertThat(values(expression("uuid()"), 500))
        .allMatch(id -> id.matches("\"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\""));
  }

  @Test
  void roundedNumbersHaveTwoPlacesAndNoExponent() {
    assertThat(values(expression("round(normal(0, 1) * pow(10, int(-9, 12)), 2)"), 5000))
        .allMatch(number -> number.matches("-?(0|[1-9]\\d*)\\.\\d\\d") && !number.equals("-0.00"));
  }

  @Test
  void decimalsAgreeWithBigDecimal() {
    Template template =
        Template.parse(
            stream(
                """
            let:
              a: ${round(normal(0, 500), 2)}
              b: ${round(normal(0, 5), 3)}
            value: ${a} ${b} ${a + b} ${a - b} ${a * b} ${round(a * b, 1)} ${floor(b)} ${max(a, b)}
            """));
    for (String line : values(template, 3000)) {
      List<BigDecimal> n = Stream.of(line.split(" ")).map(BigDecimal::new).toList();
      BigDecimal a = n.get(0);
      BigDecimal b = n.get(1);
      assertThat(n.subList(2, 8))
          .containsExactly(
              a.add(b),
              a.subtract(b),
              a.multiply(b),
              a.multiply(b).setScale(1, RoundingMode.HALF_UP),
              b.setScale(0, RoundingMode.FLOOR),
              a.max(b));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd HH:mm:ss",
        "uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXX",
        "dd/MM/yy hh:mm a z",
        "EEEE, d MMM y 'o''clock' S Z",
        "yyyyMMdd[ HH]"
      })
  void timesAreFormattedAsTheJdkWould(String pattern) {
    for (String zone : List.of("UTC", "America/New_York", "+05:45")) {
      Template template =
          Template.parse(
              stream(
                  """
              let:
                t: ${if(index %% 3 == 0, between('0001-01-02', '9999-12-30'), time + index * 200ms)}
              value: >-
                ${format(t, 'uuuu-MM-dd''T''HH:mm:ss.SSSSSS')}Z|${format(t, '%s', '%s')}
              """
                      .formatted(pattern.replace("'", "''"), zone)));
      DateTimeFormatter jdk =
          DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneId.of(zone));
      for (String line : values(template, 1000)) {
        String[] parts = line.split("\\|", 2);
        assertThat(parts[1]).isEqualTo(jdk.format(Instant.parse(parts[0])));
      }
    }
  }

  @Test
  void datesAreThoseOfTheCalendar() {
    Template days =
        Template.parse(
            "start: 1895-01-01\n" + stream("rate: 1/d\nvalue: ${format(time, 'yyyy-MM-dd')}"));

    assertThat(values(days, 80_000))
        .isEqualTo(
            LongStream.range(0, 80_000)
                .mapToObj(day -> LocalDate.of(1895, 1, 1).plusDays(day).toString())
                .toList());
  }

  @Test
  void stableGivesOneNameForEachIdInEveryStream() {
    String value =
        "    value:\n      id: ${int(1, 2)}\n      name: ${stable(id, faker.name.fullName)}\n";
    List<JsonNode> events =
        json(Template.parse("streams:\n  a:\n" + value + "  b:\n" + value), 200);

    assertThat(new HashSet<>(events))
        .hasSize(2)
        .extracting(event -> event.get("name"))
        .doesNotHaveDuplicates();
  }

  @Test
  void anEmailFollowsTheNameAbove() {
    Template template =
        Template.parse(
            stream(
                "value:\n  name: ${faker.name.firstName} ${faker.name.lastName}\n  email: ${faker.internet.safeEmailAddress(name)}"));

    assertThat(json(template, 200))
        .allMatch(
            person ->
                person
                    .get("email")
                    .asText()
                    .contains(
                        person
                            .get("name")
                            .asText()
                            .replaceAll(".* |'", "")
                            .toLowerCase(Locale.ROOT)));
  }

  @Test
  void aLocaleCanVaryByEvent() {
    Template template = expression("withLocale(oneOf('de', 'ja'), faker.name.fullName)");

    assertThat(values(template, 50))
        .anyMatch(name -> name.matches(".*\\p{IsHan}.*"))
        .anyMatch(name -> name.matches(".*[a-z].*"));
    assertThat(digest(template.run().count(6000).threads(8)))
        .isEqualTo(digest(template.run().count(6000).threads(1)));
  }

  @Test
  void aPoolHasItsSizeAndNoMore() {
    assertThat(new HashSet<>(values(expression("pool(7, uuid())"), 500))).hasSize(7);
  }

  @Test
  void aFunctionOfYourOwnGetsArgumentsAndASeededRandom() {
    TemplateLoader loader =
        Template.loader()
            .function(
                "aisle",
                String.class,
                (random, arguments) -> arguments + "-" + random.nextInt(1000));
    String yaml = stream("value: ${aisle('A', index, 1.50, time)}");

    List<String> values = values(loader.parse(yaml), 20);

    assertThat(values.get(1)).matches("\\[A, 1, 1.50, 2025-01-01T00:00:00.001Z]-\\d+");
    assertThat(values.stream().map(value -> value.replaceAll(".*-", "")).distinct())
        .hasSizeGreaterThan(15);
    assertThat(values(loader.parse(yaml), 20)).isEqualTo(values);
  }

  @Test
  void everyFunctionHasASampleAndIsInTheManual() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("spate.root"), "docs/expressions.md"));

    assertThat(Functions.builtIn("").toList())
        .hasSizeGreaterThan(40)
        .allMatch(
            entry ->
                entry.sample().isPresent()
                    && manual.contains("`" + entry.signature().replaceAll("\\(.*", "(")));
  }
}
