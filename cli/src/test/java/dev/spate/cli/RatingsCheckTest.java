package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.SpateException;
import dev.spate.generator.Template;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RatingsCheckTest {
  private static final Template VIEWS =
      Template.parse(
          "streams: {s: {value: {content: \"${if(index < 3, 'A', 'B')}\", rating: '${index * index}'}}}");

  @Test
  void passesOnlyTheTemplatesOwnTable() {
    RatingsCheck.verify(Map.of("A", 5 / 3.0, "B", 12.5), VIEWS, 5);

    assertThatThrownBy(() -> RatingsCheck.verify(Map.of("A", 5 / 3.0, "B", 9.0), VIEWS, 5))
        .isExactlyInstanceOf(SpateException.class)
        .hasMessageContaining("B: 9.0 in the table, 12.5 from the template");
    assertThatThrownBy(() -> RatingsCheck.verify(Map.of("A", 5 / 3.0), VIEWS, 5))
        .hasMessageContaining("B: null");
    assertThatThrownBy(() -> RatingsCheck.verify(Map.of("A", 5 / 3.0, "B", 12.5), VIEWS, 3))
        .hasMessageContaining("B: 12.5");
  }
}
