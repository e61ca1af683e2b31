package dev.spate.generator;

import static dev.spate.generator.Fixtures.parse;
import static dev.spate.generator.Fixtures.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.spate.generator.Fixtures.Collector;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
  private static final int N = 20_000;
  private static final String STREAM =
      stream("key: ${index}\nvalue: {id: '${uuid()}', text: é中😀, at: '${time}'}");
  private static final String FLOW =
      """
      flows:
        s:
          key: ${index}-${visit}
          let: {last: null}
          steps:
            a:
              let: {was: '${last}'}
              set: {last: '${time}'}
              value: {was: '${was}', before: '${prev.at}', at: '${time}'}
              next: [{to: a, weight: 3, after: '${exponential(1s)}'}, {to: end}]
      """;

  private static Template with(String yaml, String faults) {
    return Template.loader()
        .set(yaml.startsWith("flows") ? "flows.s.faults" : "streams.s.faults", faults)
        .parse(yaml);
  }

  private static Map<String, List<Event>> byKey(Template template) {
    return template.run().count(N).events().collect(Collectors.groupingBy(Event::key));
  }

  private static Fault diagnose(Event clean, List<Event> sent) {
    if (sent == null || sent.size() == 2) {
      assertThat(sent).isIn(null, List.of(clean, clean));
      return sent == null ? Fault.DROP : Fault.DUPLICATE;
    }
    Event event = sent.get(0);
    if (event.value() == null) {
      return Fault.TOMBSTONE;
    }
    if (!event.time().equals(clean.time())) {
      assertThat(Duration.between(event.time(), clean.time())).hasMinutes(5);
      assertThat(Instant.parse(parse(event.value()).get("at").asText()))
          .isEqualTo(event.time().truncatedTo(ChronoUnit.MILLIS));
      return Fault.LATE;
    }
    assertThat(clean.value()).startsWith(event.value());
    assertThatThrownBy(() -> parse(event.value())).isInstanceOf(UncheckedIOException.class);
    return Fault.MALFORMED;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSummaryCountsExactlyWhatWasSpoiled(boolean isFlow) {
    String yaml = isFlow ? FLOW : STREAM;
    Collector sink = new Collector();
    Summary summary =
        with(
                yaml,
                "{late: {share: 0.02, by: 5m}, duplicate: 0.04, drop: 0.06, malformed: 0.08, tombstone: 0.5}")
            .run()
            .count(N)
            .threads(3)
            .into(sink);
    Map<String, List<Event>> sent = sink.events.stream().collect(Collectors.groupingBy(Event::key));

    Map<Fault, Long> found =
        Template.parse(yaml)
            .run()
            .count(N)
            .events()
            .filter(clean -> !List.of(clean).equals(sent.get(clean.key())))
            .collect(
                Collectors.groupingBy(
                    clean -> diagnose(clean, sent.get(clean.key())), Collectors.counting()));

    assertThat(summary.faults()).isEqualTo(found);
    assertThat(summary.events()).isEqualTo(N);
    assertThat(summary.delivered())
        .isEqualTo(N + found.get(Fault.DUPLICATE) - found.get(Fault.DROP));
    Map.of(
            Fault.LATE,
            0.02,
            Fault.DUPLICATE,
            0.04,
            Fault.DROP,
            0.06,
            Fault.MALFORMED,
            0.08,
            Fault.TOMBSTONE,
            0.5)
        .forEach(
            (fault, share) ->
                assertThat((double) found.get(fault))
                    .isCloseTo(share * N, within(4 * Math.sqrt(share * (1 - share) * N))));
  }

  @Test
  void oneMoreFaultMovesNoOther() {
    Map<String, List<Event>> before = byKey(with(STREAM, "{duplicate: 0.1, tombstone: 0.2}"));
    Map<String, List<Event>> after =
        byKey(with(STREAM, "{duplicate: 0.1, drop: 0.1, tombstone: 0.2}"));

    assertThat(after.size()).isCloseTo(18_000, within(200));
    before.keySet().retainAll(after.keySet());
    assertThat(after).isEqualTo(before);
  }
}
