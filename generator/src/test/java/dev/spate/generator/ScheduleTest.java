package dev.spate.generator;

import static dev.spate.generator.Fixtures.json;
import static dev.spate.generator.Fixtures.stream;
import static dev.spate.generator.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.Fixtures.Collector;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

  private static Template shaped(String rate, String shape) {
    return Template.parse(stream("rate: " + rate + "\nshape: " + shape + "\nvalue: ${index}"));
  }

  /** How many events fall in each of {@code buckets} equal stretches. */
  private static long[] counts(Template template, Duration bucket, int buckets) {
    long[] counts = new long[buckets];
    List<Instant> times =
        template.run().span(bucket.multipliedBy(buckets)).events().map(Event::time).toList();
    assertThat(times).isSorted();
    times.forEach(
        time -> counts[(int) Duration.between(template.start(), time).dividedBy(bucket)]++);
    return counts;
  }

  @Test
  void eventIIsAtIOverTheRateRoundedDown() {
    Template template = Template.parse(stream("rate: 3/s\nvalue: ${index}"));

    assertThat(template.event(2).time()).isEqualTo("2025-01-01T00:00:00.666666Z");
    assertThat(template.event(1_000_000_000_000L))
        .extracting(Event::value, Event::time)
        .containsExactly(
            "1000000000000", START.plusSeconds(333_333_333_333L).plusNanos(333_333_000));
    assertThat(
            Template.parse(stream("rate: 1234567.891/s\nvalue: 1"))
                .event(1_234_567_891_000_000L)
                .time())
        .isEqualTo(START.plusSeconds(1_000_000_000));
    assertThatThrownBy(
            () -> Template.parse(stream("rate: 1/d\nvalue: 1")).event(1_000_000_000_000L))
        .hasMessageContaining("where time ends");
  }

  @Test
  void streamsMergeByTimeThenPlaceThenIndex() {
    Template template =
        Template.parse(
            "streams:\n  z: {rate: 2000000/s, value: 'z${index}'}\n  a: {rate: 1000000/s, value: 'a${index}'}");

    assertThat(values(template, 6)).containsExactly("z0", "z1", "a0", "z2", "z3", "a1");
    assertThat(template.event(3_000_000_001L).value()).isEqualTo("z2000000001");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1e6",
        "1E6/s",
        "1,000,000/s",
        "1_000_000",
        "1M",
        "1000k / s",
        "0.001B/s",
        "0.06B/m",
        "1.000e3/ms"
      })
  void aRateMayBeWrittenAsAnyCount(String rate) {
    Template written = Template.parse(stream("rate: " + rate + "\nvalue: 1"));
    Template scaled = Template.parse(stream("value: 1")).atRate(rate);

    assertThat(List.of(written.event(3_000_000).time(), scaled.event(3_000_000).time()))
        .containsOnly(written.start().plusSeconds(3));
  }

  @Test
  void aRateScalesTheStreamsThatAreSent() {
    Template template =
        Template.parse("streams:\n  a: {rate: 3/s, value: 1}\n  b: {rate: 60/m, value: 1}");

    assertThat(
            template
                .atRate("1000")
                .run()
                .span(Duration.ofSeconds(1))
                .events()
                .collect(Collectors.groupingBy(Event::topic, Collectors.counting())))
        .isEqualTo(Map.of("a", 750L, "b", 250L));
    assertThat(template.atRate("1k").rate()).contains(1000.0);
    assertThat(template.only("b").atRate("1k").run().span(Duration.ofSeconds(1)).events())
        .hasSize(1000);
    assertThatThrownBy(() -> Template.example("sensors").atRate("5"))
        .hasMessageContaining("no rate to scale");
  }

  @Test
  void aDailyCurveFollowsTheHourInUtc() {
    String weights = "0, 0, 0, 0, 0, 0" + ", 1".repeat(12) + ", 2".repeat(6);
    long[] hours =
        counts(
            shaped("1000/h", "{daily: [" + weights + "]}")
                .startingAt(START.plus(Duration.ofHours(17))),
            Duration.ofHours(1),
            48);

    for (int i = 0; i < hours.length; i++) {
      int hour = (17 + i) % 24;
      assertThat(hours[i])
          .isCloseTo(hour < 6 ? 0 : hour < 18 ? 1000 : 2000, within(hour < 6 ? 0L : 1L));
    }
  }

  @Test
  void aRampRisesEvenlyAndBurstsKeepToTheClock() {
    assertThat(counts(shaped("100/s", "{ramp: 4s}"), Duration.ofSeconds(2), 4))
        .containsExactly(50, 150, 200, 200);
    assertThat(
            counts(
                shaped("10/s", "{burst: {every: 3s, for: 1s, times: 20}}"),
                Duration.ofSeconds(1),
                6))
        .containsExactly(200, 10, 10, 200, 10, 10);
    assertThat(
            counts(
                shaped("10/s", "{ramp: 3s, burst: {every: 3s, for: 1s, times: 20}}"),
                Duration.ofSeconds(1),
                9))
        .endsWith(200, 10, 10, 200, 10, 10);
  }

  @Test
  void noiseVariesEachSecondButNotTheTotal() {
    long[] seconds = counts(shaped("1000/s", "{noise: 0.2}"), Duration.ofSeconds(1), 100);

    assertThat(Arrays.stream(seconds).min().orElseThrow()).isBetween(800L, 900L);
    assertThat(Arrays.stream(seconds).max().orElseThrow()).isBetween(1100L, 1200L);
    assertThat(Arrays.stream(seconds).sum()).isCloseTo(100_000, within(101L));
  }

  @Test
  void skippingAShapedStreamLandsOnTheIndex() {
    Template template =
        shaped(
            "5000/s",
            "{noise: 0.5, ramp: 1h, burst: {every: 7s, for: 1s, times: 0}, daily: [0"
                + ", 3".repeat(23)
                + "]}");

    for (long index : new long[] {1, 999, 123_456_789, 1_000_000_000_000L}) {
      assertThat(template.event(index).value()).isEqualTo(Long.toString(index));
    }
  }

  @Test
  void aPickedEventIsARealEarlierOne() {
    Template template =
        Template.parse(
            """
            streams:
              orders:
                rate: 7/s
                shape: {noise: 0.5}
                let: {secret: "${int(1, 1000000)}"}
                value: {id: "${uuid()}", copy: "${secret}", at: "${epochMillis(time)}"}
              reviews:
                rate: 50/s
                let: {any: "${pick(orders)}", recent: "${pick(orders, last(2s))}"}
                value: {order: "${any}", secret: "${any.secret}", age: "${epochMillis(time) - recent.at}"}
            """);
    Set<JsonNode> sent = new HashSet<>();
    List<JsonNode> reviews = new ArrayList<>();
    for (JsonNode event : json(template, 5000)) {
      if (event.has("id")) {
        sent.add(event);
      } else {
        reviews.add(event);
        assertThat(sent.contains(event.get("order"))).isTrue();
        assertThat(event.get("secret")).isEqualTo(event.get("order").get("copy"));
      }
    }

    assertThat(reviews.stream().mapToInt(review -> review.get("age").asInt()).summaryStatistics())
        .satisfies(
            ages -> assertThat(ages.getMin()).isBetween(0, 50),
            ages -> assertThat(ages.getMax()).isBetween(1900, 2000));
    assertThat(json(template.only("reviews"), reviews.size())).isEqualTo(reviews);
  }

  @Test
  void aLiveRunSendsNothingEarlyAndEndsWithItsDuration() {
    Template template =
        Template.example("views").atRate("500").startingAt(Instant.now().plusMillis(100));
    List<Duration> early = new ArrayList<>();
    Collector sink =
        new Collector() {
          @Override
          public void write(EventBatch batch, int from, int to) {
            super.write(batch, from, to);
            early.add(Duration.between(Instant.now(), batch.event(to - 1).time()));
          }
        };

    Summary summary = template.run().live().span(Duration.ofMillis(600)).into(sink);

    assertThat(summary.events()).isEqualTo(300);
    assertThat(early).allMatch(gap -> gap.toMillis() <= 2);
  }

  @Test
  void theLagOfALiveRunGrowsWhileItsSinkBlocks() {
    Run run = Template.example("views").startingAt(Instant.now()).run().live().count(1);
    List<Duration> lags = new ArrayList<>(List.of(run.status().lag()));

    run.into(
        new Collector() {
          @Override
          public void write(EventBatch batch, int from, int to) {
            await().until(() -> run.status().lag().toMillis() > 50);
            lags.add(run.status().lag());
          }
        });

    assertThat(lags.get(0)).isZero();
    assertThat(lags.get(1)).isGreaterThan(Duration.ofMillis(50));
  }

  @Test
  void aLiveRunSaysWhenItCannotKeepUp() {
    Run run = Template.example("views").atRate("1000000000").startingAt(Instant.now()).run().live();

    Summary summary =
        run.onFallingBehind(run::stop)
            .into(
                new Collector() {
                  @Override
                  public void write(EventBatch batch, int from, int to) {}
                });

    assertThat(summary.lag()).isGreaterThan(Run.NOTABLE_LAG);
    assertThat(summary.cutShort()).isTrue();
  }
}
