package dev.spate.studio;

import dev.spate.broker.Broker;
import dev.spate.kafka.Connection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster that the user named, or else a private broker that starts when it is first needed.
 */
public final class StudioCluster implements AutoCloseable {
  private final Connection given;
  private final boolean isPrivate;
  private final List<String> options;
  private @Nullable Broker broker;

  /** {@code options} are the other Kafka options that a command line needs, with no secret. */
  public StudioCluster(Connection given, boolean isPrivate, List<String> options) {
    this.given = given;
    this.isPrivate = isPrivate;
    this.options = options;
  }

  /** What the page is told of it. */
  record Shown(String address, boolean isPrivate, List<String> options) {}

  Shown shown() {
    return new Shown(connection().address(), isPrivate, options);
  }

  synchronized Connection connection() {
    if (!isPrivate) {
      return given;
    } else if (broker == null) {
      broker = Broker.start();
    }
    return given.with("bootstrap.servers", broker.address());
  }

  @Override
  public synchronized void close() {
    if (broker != null) {
      broker.close();
    }
  }
}
