package dev.spate.kafka.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spate.generator.SpateException;

/**
 * Rules by which Confluent's clients encrypt fields or whole bodies. Without them spate would write
 * plain text where secrets are expected, and read ciphertext as if it were the data.
 */
final class EncryptionRules {
  private EncryptionRules() {}

  /** Throws if the rule set has such a rule in force. {@code refusal} says what is not done. */
  static void refuse(RegistryApi api, JsonNode ruleSet, String subject, String refusal) {
    for (JsonNode rules : ruleSet) {
      for (JsonNode rule : rules) {
        if (rule.path("type").asText().startsWith("ENCRYPT")
            && !rule.path("disabled").asBoolean()) {
          throw new SpateException(
              "in %s, '%s' has the encryption rule '%s', which spate cannot apply; %s"
                  .formatted(
                      api.settings(), subject, api.shown(rule.path("name").asText()), refusal));
        }
      }
    }
  }
}
