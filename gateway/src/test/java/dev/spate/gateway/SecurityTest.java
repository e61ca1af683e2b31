package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.broker.SecuredBroker;
import dev.spate.broker.SecuredBroker.Login;
import dev.spate.generator.BadInputException;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SecurityTest extends Scene {
  private static final String VIEWS = "topics:\n  $V: SELECT * FROM $T WHERE r >= 4\nhide: [$T]";
  private static SecuredBroker broker;

  @BeforeAll
  static void start() {
    broker = SecuredBroker.start();
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @Override
  Connection cluster() {
    return broker.open();
  }

  private Gateway.Builder before(Connection cluster) {
    return Gateway.builder(write(VIEWS), cluster).notices(notices::add);
  }

  /** The test cluster's client certificate is also one for 127.0.0.1. */
  private Gateway.Builder withTls(Gateway.Builder builder) throws IOException {
    String key = broker.settings(Login.MUTUAL_TLS).get("ssl.keystore.key");
    return builder.tls(
        Files.writeString(folder.resolve("cert.pem"), certificate()),
        Files.writeString(folder.resolve("key.pem"), key));
  }

  private static String certificate() {
    return broker.settings(Login.MUTUAL_TLS).get("ssl.keystore.certificate.chain");
  }

  private KafkaConsumer<String, String> loggingIn(Map<String, String> login) {
    Properties settings = new Properties();
    settings.putAll(login);
    settings.putAll(settings(gateway.address(), "ssl.truststore.certificates", certificate()));
    return consumer(settings);
  }

  @Test
  void onLoopbackClientsBorrowTheGatewaysLogin() {
    sourceOf(rated(1), rated(5));
    for (Login login : Login.values()) {
      gateway = closing(before(broker.connection(login)).start());
      assertThat(offsets(readAll(consumer(), view))).as("%s", login).containsExactly(1L);
    }
  }

  @Test
  void relayedClientsHaveOnlyTheirOwnRights() throws Exception {
    sourceOf(rated(1), rated(5));
    gateway = closing(withTls(before(broker.connection(Login.PLAIN))).relayLogins().start());

    assertThat(readAll(loggingIn(broker.settings(Login.SCRAM_SHA_512)), view)).hasSize(1);
    assertThatThrownBy(() -> readAll(loggingIn(broker.guestSettings()), view))
        .isInstanceOf(TopicAuthorizationException.class);
    broker.allowGuest(source, AclOperation.READ);
    assertThat(readAll(loggingIn(broker.guestSettings()), view)).hasSize(1);

    Properties own = new Properties();
    own.putAll(broker.settings(Login.PLAIN));
    own.putAll(settings(gateway.address(), "ssl.truststore.certificates", certificate()));
    closing(Topics.open(cluster())).create(other, 1);
    closing(Admin.create(own)).deleteTopics(List.of(other)).all().get();

    Map<String, String> wrong = broker.settings(Login.PLAIN);
    wrong.compute("sasl.jaas.config", (key, jaas) -> jaas.replace(broker.password(), "wrong"));
    assertThatThrownBy(() -> readAll(loggingIn(wrong), view))
        .isInstanceOf(SaslAuthenticationException.class);
    var anonymous = loggingIn(Map.of("security.protocol", "SSL", "ssl.truststore.type", "PEM"));
    assertThatThrownBy(() -> anonymous.partitionsFor(view, Duration.ofSeconds(1)))
        .isInstanceOf(TimeoutException.class);
    assertThat(notices).noneMatch(line -> line.contains(broker.password()));
  }

  @Test
  void anotherAddressNeedsTlsAndAClusterWithLogins() throws IOException {
    assertThatThrownBy(before(broker.connection(Login.PLAIN)).host("0.0.0.0")::start)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("needs TLS");
    for (Connection cluster :
        new Connection[] {broker.open(), broker.connection(Login.MUTUAL_TLS)}) {
      assertThatThrownBy(withTls(before(cluster)).host("0.0.0.0")::start)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("needs a cluster with SASL");
    }
  }
}
