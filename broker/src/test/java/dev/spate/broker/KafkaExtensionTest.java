package dev.spate.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.Event;
import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KafkaExtensionTest {
  private static final Template VIEWS = Template.example("views");

  @RegisterExtension static final KafkaExtension KAFKA = new KafkaExtension().seed(VIEWS, 1000);

  private static KafkaExtension finished;

  @Test
  void theEventsAreThereAtTheInjectedAddress(@BootstrapServers String address) {
    assertThat(Records.values(Connection.to(address), "netflix_view"))
        .containsExactlyInAnyOrderElementsOf(VIEWS.events().limit(1000).map(Event::value).toList());
  }

  @AfterAll
  static void onlyTheBrokerOfTheClassIsLeft(Connection connection) {
    assertThat(Records.values(connection, "netflix_view")).hasSize(1000);
    if (finished != null) {
      assertThatThrownBy(finished::address).hasMessageContaining("runs only during tests");
    }
  }

  @Nested
  class InAnInstanceField {
    @RegisterExtension final KafkaExtension own = new KafkaExtension().seed(VIEWS, 3);

    @Test
    void aTestHasABrokerOfItsOwn() {
      finished = own;
      assertThat(Records.values(own.connection(), "netflix_view")).hasSize(3);
      assertThat(Records.values(KAFKA.connection(), "netflix_view")).hasSize(1000);
    }
  }
}
