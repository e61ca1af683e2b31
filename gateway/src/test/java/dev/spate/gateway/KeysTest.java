package dev.spate.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

/** What keys, headers and tombstones say, and what they must not. */
@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
class KeysTest extends Scene {
  private static final String EMAIL = "ada@example.com";
  private static final String ADA = "{\"email\":\"ada@example.com\",\"r\":5}";
  private static final String RATINGS = "topics:\n  $V: SELECT r FROM $T";
  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

  private static List<String> keyed(List<ConsumerRecord<String, String>> records) {
    return records.stream().map(record -> record.key() + "=" + record.value()).toList();
  }

  private void assertRefused(String yaml, String... message) {
    assertThatThrownBy(() -> serve(yaml))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(message)
        .hasMessageNotContaining(EMAIL);
  }

  @Test
  void aKeyOrAHeaderThatHoldsAHiddenFieldIsRefusedUntilTheViewSaysWhatToDo() {
    createSource(1, Map.of());
    try (var producer = producer(cluster().address())) {
      var record = new ProducerRecord<>(source, EMAIL, ADA);
      record.headers().add("from", EMAIL.getBytes(UTF_8)).add("trace", "t1".getBytes(UTF_8));
      producer.send(record);
    }
    assertRefused(
        "topics:\n  $V: SELECT sha2(email, 256) AS id FROM $T",
        "views.yaml:2:3",
        "the key gives away the field 'email'",
        "AS _key");
    assertRefused(
        "topics:\n  $V: SELECT NULL AS _key, r FROM $T", "a header gives away the field 'email'");

    serve(
        """
        topics:
          $V: SELECT left(md5(email), 4) AS _key, filter(_headers, h -> h.key = 'trace') AS _headers, r FROM $T
          $W: SELECT _key, NULL AS _headers, r FROM $T
        """);
    ConsumerRecord<String, String> masked = readAll(consumer(), view).get(0);
    assertThat(keyed(List.of(masked))).containsExactly("3e34={\"r\":5}");
    assertThat(masked.headers()).containsExactly(new RecordHeader("trace", "t1".getBytes(UTF_8)));
    ConsumerRecord<String, String> asked = readAll(consumer(), other).get(0);
    assertThat(asked.key()).isEqualTo(EMAIL);
    assertThat(asked.headers()).isEmpty();
  }

  @Test
  void aSourceThatIsEmptyAtStartGivesNothingAwayLater() {
    createSource(1, Map.of());
    serve(RATINGS + "\nschemas: {$T: r INT}");
    sendKeyed(EMAIL, null, EMAIL, ADA);

    assertThat(readUntilStopped(0)).isEmpty();
    awaitNotice("the key gives away the field 'email'");
  }

  @Test
  void keysThatBeginToGiveAFieldAwayStopTheView() {
    sourceOf(ADA);
    serve(RATINGS);
    sendKeyed(EMAIL, ADA);

    assertThat(keyed(readUntilStopped(1))).containsExactly("k={\"r\":5}");
    awaitNotice("offset 1: the key gives away the field 'email'");
  }

  @Test
  void aKeyThatLeavesAFilterOfACompactedTopicGetsATombstone() {
    createSource(1, COMPACTED);
    String active = "{\"active\":true}";
    sendKeyed("1", active, "1", "{\"active\":false}", "2", active, "2", null);
    serve(
        """
        topics:
          $V: SELECT * FROM $T WHERE active
          $W: SELECT concat('#', _key) AS _key, * FROM $T WHERE active AND _key = '1'
        """);

    assertThat(keyed(readAll(consumer(), view)))
        .containsExactly("1=" + active, "1=null", "2=" + active, "2=null");
    assertThat(keyed(readAll(consumer(), other))).containsExactly("#1=" + active, "#1=null");
  }

  @Test
  void aCompactedTopicCannotBeKeyedByItsFields() {
    createSource(1, COMPACTED);
    send(ADA);
    assertRefused("topics:\n  $V: SELECT email AS _key, r FROM $T", "is compacted", "from _key");
  }
}
