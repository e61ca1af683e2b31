package dev.spate.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import dev.spate.kafka.TopicInfo;
import dev.spate.kafka.Topics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TopicsTest {
  @AutoClose private final Topics topics = Topics.open(Records.shared());

  @Test
  void createsDescribesAndDeletes() {
    assertThat(topics.create("life", 1, (short) 1, Map.of("retention.ms", "60000"))).isTrue();
    assertThat(topics.create("life", 5)).isFalse();
    Records.produce(Records.shared(), "life", "a\nb\n");

    TopicInfo first = topics.describe("life");
    assertThat(first.partitions())
        .containsExactly(new TopicInfo.Partition(0, 1, List.of(1), 0, 2, 2));
    assertThat(topics.configs("life")).isEqualTo(Map.of("retention.ms", "60000"));
    assertThat(topics.list()).contains("life").isSorted();

    topics.delete("life");
    assertThat(topics.list()).doesNotContain("life");
    topics.create("life", 3);
    assertThat(topics.describe("life").id()).isNotEqualTo(first.id());
    assertThat(topics.describe("life").partitions())
        .extracting(TopicInfo.Partition::end)
        .containsExactly(0L, 0L, 0L);
  }

  @Test
  void aMisspeltTopicGetsTheNearestNameAndIsNotCreated() {
    topics.create("payments", 1);
    assertThatThrownBy(() -> Records.read(Records.shared(), "paymnets"))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "no topic 'paymnets' at %s; did you mean 'payments'?", Records.shared().address());
    assertThatThrownBy(() -> topics.delete("payment")).hasMessageEndingWith("'payments'?");
    assertThat(topics.list()).contains("payments").doesNotContain("paymnets");
  }

  @Test
  void saysWhyATopicCannotBeCreated() {
    assertThatThrownBy(() -> topics.create("a b", 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cannot name a topic");
    assertThatThrownBy(() -> topics.create("r", 1, (short) 3, Map.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("only 1 broker");
    assertThatThrownBy(() -> topics.create("r", 1, null, Map.of("retention", "1")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Unknown topic config name: retention");
  }
}
