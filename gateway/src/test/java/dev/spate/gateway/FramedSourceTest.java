package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A view cannot read the fields of Avro or Protobuf, and must not seem to. */
class FramedSourceTest extends Scene {
  private static final String FRAMED = "\0\0\0\0\1\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM $T WHERE r > 4",
        "SELECT value FROM $T",
        "SELECT r FROM $T\nschemas: {$T: r INT}"
      })
  void aViewOfItsFieldsIsRefused(String rest) {
    sourceOf(FRAMED);
    assertThatThrownBy(() -> serve("topics:\n  $V: " + rest))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("are in a Schema Registry's wire format");
  }

  @Test
  void aViewByKeyPassesItOnWhole() {
    sourceOf(FRAMED);
    serve(
        "topics:\n  $V: SELECT * FROM $T WHERE _key = 'k'\n  $W: SELECT * FROM $T WHERE _key = 'j'");
    assertThat(readAll(consumer(), view, other))
        .extracting(ConsumerRecord::value)
        .containsExactly(FRAMED);
  }
}
