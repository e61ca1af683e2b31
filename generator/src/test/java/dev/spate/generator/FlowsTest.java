package dev.spate.generator;

import static dev.spate.generator.Fixtures.collect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowsTest {
  private static String flow(String keys) {
    return "flows:\n  f:\n" + keys.indent(4);
  }

  private static List<String> all(String keys) {
    return Template.parse(flow(keys))
        .events()
        .map(
            event ->
                event.time().toString().substring(17)
                    + " "
                    + event.topic()
                    + " "
                    + event.key()
                    + " "
                    + event.value())
        .toList();
  }

  @Test
  void aFleetKeepsItsStateAndMergesInTimeOrder() {
    assertThat(
            all(
                """
            count: 2
            stagger: 1s
            key: k${index}
            let: {total: 0, log: '', began: '${time}'}
            steps:
              add:
                set:
                  total: ${total + 0.5}
                  log: ${log}+${total}
                value: {visit: '${visit}', log: '${log}', was: '${prev.log}', age: '${time - began}'}
                next:
                  - {to: wait, when: '${total < 1}'}
                  - {to: gone, when: '${total >= 1}'}
              wait:
                next: [{to: add, after: 1s}]
              gone:
                topic: ends
                value: null
            """))
        .containsExactly(
            "00Z f k0 {\"visit\":0,\"log\":\"+0.5\",\"was\":null,\"age\":0}",
            "01Z f k0 {\"visit\":2,\"log\":\"+0.5+1.0\",\"was\":\"+0.5\",\"age\":1}",
            "01Z ends k0 null",
            "01Z f k1 {\"visit\":0,\"log\":\"+0.5\",\"was\":null,\"age\":0}",
            "02Z f k1 {\"visit\":2,\"log\":\"+0.5+1.0\",\"was\":\"+0.5\",\"age\":1}",
            "02Z ends k1 null");
  }

  @Test
  void prevIsTheWholeLastValueAndKeysCanNameIt() {
    assertThat(
            all(
                """
            count: 1
            steps:
              a: {value: {id: 7, tags: [x, y]}, next: [{to: b, when: '${prev.id == 7}'}]}
              b: {key: '${prev.id}', value: {before: '${prev}', tags: '${size(prev.tags)}'}, next: [{to: c}]}
              c: {value: {id: '${prev.id ?? 0}'}}
            """))
        .endsWith(
            "00Z f 7 {\"before\":{\"id\":7,\"tags\":[\"x\",\"y\"]},\"tags\":2}",
            "00Z f null {\"id\":0}");
  }

  @Test
  void prevHasTheTypesOfTheStepsThatCanComeBefore() {
    assertThat(
            all(
                """
            count: 1
            steps:
              first: {value: {n: 5}, next: [{to: pause}]}
              halved: {value: {n: '${prev.n / 2}'}}
              copied: {value: {n: '${prev.n}'}, next: [{to: halved}]}
              pause: {next: [{to: copied}]}
            """))
        .containsExactly("00Z f null {\"n\":5}", "00Z f null {\"n\":5}", "00Z f null {\"n\":2.5}");
  }

  @Test
  void weightsApplyAmongTheEntriesThatHold() {
    Template template =
        Template.parse(
            flow(
                """
            steps:
              start:
                next:
                  - {to: a, weight: 3}
                  - {to: b}
                  - {to: c, weight: 100, when: false}
              a: {topic: a, value: 1}
              b: {topic: b, value: 1}
              c: {topic: c, value: 1}
            """));

    Map<String, Long> counts =
        template
            .run()
            .count(20_000)
            .events()
            .collect(Collectors.groupingBy(Event::topic, Collectors.counting()));

    assertThat(counts).containsOnlyKeys("a", "b");
    assertThat(counts.get("a")).isCloseTo(15_000, within(250L));
  }

  @Test
  void aLaneThatSendsNothingHoldsUpNoOther() {
    Template template =
        Template.parse(
            flow(
                """
            count: 2
            steps:
              idle: {next: [{to: idle, when: '${index == 1}', after: 1s}, {to: tick, when: '${index == 0}'}]}
              tick: {value: '${visit}', next: [{to: tick, after: 1s}]}
            """));

    assertThat(collect(template.run().count(10_000).threads(2)))
        .hasSize(10_000)
        .last()
        .extracting(Event::value)
        .isEqualTo("10000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
      {value: 1, next: [{to: piad}]} => 6:34 => did you mean 'paid'?
      {value: 1, next: [{to: a}, {to: end}]} => 6:34 => takes no time
      {value: 1, next: [{to: paid, after: 0s}, {to: end}]} => 5:46 => takes no time
      {value: 1, next: [{to: paid, after: 1s}]} => 5:7 => cannot end
      {value: 1, next: [{to: paid, after: 1s}, {to: end, weight: 0}]} => 5:7 => cannot end
      {value: 1, next: [{to: end, after: 30}]} => 6:46 => not a duration
      {value: 1, next: [{to: end, when: 1}]} => 6:45 => true or false
      {value: 1, set: {totl: 1}} => 6:28 => did you mean 'total'?
      {value: '${prev.amuont}'} => 6:27 => did you mean 'amount'?
      {value: '${unique(1, 9)}'} => 6:22 => inside a step
      {topic: t} => 6:7 => value: null
      {value: {b: {c: '${prev.b}'}}, next: [{to: a, after: 1s}, {to: end}]} => 5:7 => grow with every step
      """)
  void aMistakeHasItsPlace(String step, String place, String advice) {
    String yaml =
        flow(
            "let: {total: 0}\nsteps:\n  paid: {value: {amount: 1}, next: [{to: a}]}\n  a:  "
                + step);

    assertThatThrownBy(() -> Template.parse(yaml))
        .isInstanceOf(TemplateException.class)
        .hasMessageContainingAll("template:" + place + ": ", advice);
  }

  @Test
  void aLoopWhoseDelayTurnsOutZeroIsStopped() {
    Template template =
        Template.parse(
            flow("count: 1\nsteps:\n  a: {value: 1, next: [{to: a, after: '${index * 1s}'}]}"));

    assertThatThrownBy(() -> template.event(200_000))
        .hasMessageContainingAll("template:2:3", "in no time");
  }
}
