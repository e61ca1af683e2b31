package dev.spate.cli;

import dev.spate.generator.BadInputException;
import dev.spate.generator.internal.text.Address;
import dev.spate.kafka.Connection;
import dev.spate.service.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The options of every command that talks to Kafka. */
@HelpGroup("Kafka")
final class KafkaOptions {
  @Spec private CommandSpec spec;

  @Option(
      names = {"-b", "--bootstrap-server"},
      scope = ScopeType.INHERIT,
      paramLabel = "HOST:PORT",
      description = "The Kafka cluster (default: " + Connection.DEFAULT_ADDRESS + ").")
  private @Nullable String address;

  @Option(
      names = "--config",
      scope = ScopeType.INHERIT,
      paramLabel = "FILE",
      description = "A client.properties file, as Kafka's own tools take.")
  private @Nullable Path file;

  @Option(
      names = "-X",
      scope = ScopeType.INHERIT,
      paramLabel = "KEY=VALUE",
      description = "A Kafka client setting, which wins over the file.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--schema-registry",
      scope = ScopeType.INHERIT,
      paramLabel = "URL",
      description = "The Schema Registry, for Avro and Protobuf.")
  private @Nullable String registry;

  boolean namesRegistry() {
    return registry != null;
  }

  /** Whether any of these options was given. */
  boolean given() {
    return address != null || file != null || !settings.isEmpty() || registry != null;
  }

  /** Whether they point to a cluster, and do not only tune the clients. */
  boolean namesCluster() {
    return address != null
        || file != null
        || settings.stream().anyMatch(setting -> setting.strip().startsWith("bootstrap.servers"));
  }

  /** The current folder, without the file that holds this cluster's passwords. */
  Workspace workspace() {
    return new Workspace(Path.of("").toAbsolutePath(), file == null ? List.of() : List.of(file));
  }

  /** These options but for the address, as they may be shown: with no secret. */
  List<String> shown() {
    List<String> words = new ArrayList<>();
    if (file != null) {
      words.addAll(List.of("--config", file.toString()));
    }
    settings.forEach(setting -> words.addAll(List.of("-X", setting.split("=", 2)[0] + "=...")));
    if (registry != null) {
      words.addAll(List.of("--schema-registry", Address.withoutSecrets(registry)));
    }
    return words;
  }

  @Nullable Connection connectionIfGiven() {
    return given() ? connection() : null;
  }

  /** Reads the settings; contacts nothing. */
  Connection connection() {
    Map<String, String> overrides = new HashMap<>();
    Pairs.forEach(settings, "-X takes KEY=VALUE, as in -X linger.ms=5", overrides::put);
    if (file != null && file.toString().contains("=") && !Files.exists(file)) {
      throw new BadInputException(
          "--config names a client.properties file; one client setting goes in -X, and a setting"
              + " of a new topic in --topic-config");
    }
    Connection connection = Connection.of(address, file, overrides);
    if (registry != null) {
      connection = connection.withSchemaRegistry(registry);
    }
    connection.notices().forEach(notice -> spec.commandLine().getErr().println("note: " + notice));
    return connection;
  }
}
