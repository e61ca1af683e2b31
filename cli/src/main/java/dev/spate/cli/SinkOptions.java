package dev.spate.cli;

import dev.spate.analytics.Destination;
import dev.spate.analytics.FollowOptions;
import dev.spate.analytics.SqlSession;
import dev.spate.analytics.SqlSettings;
import dev.spate.kafka.Connection;
import org.jspecify.annotations.Nullable;

/** The options of {@code sql} that say where its result goes. */
@picocli.CommandLine.Command
final class SinkOptions {
  /** Whether the last statement runs as a stream even without {@code --follow}. */
  boolean hasCheckpoint() {
    return false;
  }

  /** Whether any of these options was given, so that a query is needed. */
  boolean given() {
    return false;
  }

  /** Called before Spark starts. */
  void configure(SqlSettings settings) {}

  /**
   * Where the result of the last statement goes.
   *
   * @param follow null for a one-off query; otherwise it may still be changed
   */
  Destination destination(
      SqlSession session,
      Connection connection,
      String query,
      @Nullable FollowOptions follow,
      Destination stdout) {
    return stdout;
  }
}
