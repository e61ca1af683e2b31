package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.broker.Broker;
import dev.spate.broker.SecuredBroker;
import dev.spate.broker.SecuredBroker.Login;
import dev.spate.kafka.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class RenewalTest extends Scene {
  private static final Duration LIFETIME = Duration.ofSeconds(3);

  private SecuredBroker broker;

  @Override
  Connection cluster() {
    return broker.open();
  }

  /** Kafka's own clients would connect again, and so hide a connection that was closed. */
  @Test
  void aConnectionOutlivesTheLoginThatItBorrows() throws Exception {
    broker =
        closing(
            SecuredBroker.start(
                Broker.builder().set("connections.max.reauth.ms", "" + LIFETIME.toMillis())));
    sourceOf(rated(5));
    List<RawClient> clients = new ArrayList<>();
    for (Login login : List.of(Login.PLAIN, Login.SCRAM_SHA_256)) {
      var builder =
          Gateway.builder(write("topics:\n  $V: SELECT * FROM $T"), broker.connection(login));
      clients.add(closing(new RawClient(closing(builder.start()))));
    }

    // Each fetch waits at the end of the topic for a whole lifetime, while the other client idles.
    var fetch =
        Requests.fetch(view, 1).setMinBytes(1).setMaxWaitMs((int) LIFETIME.toMillis() + 100);
    for (RawClient client : clients) {
      assertThat(client.ask(fetch, 12).errorCounts()).containsOnlyKeys(Errors.NONE);
    }
    for (RawClient client : clients) {
      assertThat(client.ask(Requests.fetch(view, 0), 12).errorCounts())
          .containsOnlyKeys(Errors.NONE);
    }
  }
}
