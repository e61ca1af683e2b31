package dev.spate.broker;

import dev.spate.generator.Template;
import dev.spate.kafka.Connection;
import dev.spate.kafka.KafkaSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives JUnit 5 tests a broker that holds a template's events. In a static field or {@code
 * ExtendWith} on a class, one broker serves the class and those nested in it; in an instance field,
 * each test has its own. It fills parameters of type {@link Connection}, and those marked {@link
 * BootstrapServers}.
 */
public final class KafkaExtension
    implements BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback,
        ParameterResolver {
  private record Seed(Template template, long count) {}

  private final Broker.Builder builder = Broker.builder();
  private final List<Seed> seeds = new ArrayList<>();
  private @Nullable Broker broker;

  /** The class or test that began first, and whose end therefore stops the broker. */
  private @Nullable String owner;

  /** Sends the template's first {@code count} events before any test runs. */
  public KafkaExtension seed(Template template, long count) {
    seeds.add(new Seed(template, count));
    return this;
  }

  /** Sets one of Kafka's broker settings. */
  public KafkaExtension set(String key, String value) {
    builder.set(key, value);
    return this;
  }

  /** The {@code host:port} for {@code bootstrap.servers}. */
  public String address() {
    return connection().address();
  }

  public synchronized Connection connection() {
    if (broker == null) {
      throw new IllegalStateException(
          "the broker runs only during tests; is this field marked @RegisterExtension?");
    }
    return broker.connection();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    enter(context);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    enter(context);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    leave(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    leave(context);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.isAnnotated(BootstrapServers.class)
        || parameter.getParameter().getType() == Connection.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // With one instance for a whole class, its constructor runs before beforeAll.
    enter(context);
    return parameter.getParameter().getType() == Connection.class ? connection() : address();
  }

  private synchronized void enter(ExtensionContext context) {
    if (broker == null) {
      broker = builder.start();
      owner = context.getUniqueId();
      for (Seed seed : seeds) {
        Template template = seed.template();
        template.run().count(seed.count()).into(new KafkaSink(connection(), template.topics()));
      }
    }
  }

  private synchronized void leave(ExtensionContext context) {
    if (broker != null && context.getUniqueId().equals(owner)) {
      broker.close();
      broker = null;
    }
  }
}
