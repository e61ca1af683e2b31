package dev.spate.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Checks compose.yaml as far as that goes without a container engine. */
class ComposeIT {
  private static JsonNode services;

  @BeforeAll
  static void composeAcceptsTheFile() throws Exception {
    Path file = Path.of(System.getProperty("spate.root"), "compose.yaml");
    Process compose =
        new ProcessBuilder("docker-compose", "-f", file.toString(), "config")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String yaml = new String(compose.getInputStream().readAllBytes(), UTF_8);
    assertThat(compose.waitFor()).isZero();
    Object config = new Load(LoadSettings.builder().build()).loadFromString(yaml);
    services = new ObjectMapper().valueToTree(config).get("services");
  }

  @Test
  void everyPortIsOnLoopback() {
    assertThat(services.findValues("ports").stream().flatMap(JsonNode::valueStream))
        .hasSize(2)
        // Compose 1 prints a port as text, and later versions as a map.
        .allSatisfy(port -> assertThat(port.toString()).contains("\"127.0.0.1"));
  }

  @Test
  void kafkaAcceptsItsSettings() {
    Properties settings = new Properties();
    services
        .at("/kafka/environment")
        .forEachEntry(
            (name, value) ->
                settings.put(
                    name.replaceFirst("KAFKA_", "").toLowerCase(Locale.ROOT).replace('_', '.'),
                    value.asText()));
    assertThat(KafkaConfig.configDef().names()).containsAll(settings.stringPropertyNames());
    try (NeutralLocale unused = NeutralLocale.enter()) {
      assertThat(new KafkaConfig(settings, false).isKRaftCombinedMode()).isTrue();
    }
  }
}
