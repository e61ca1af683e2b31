package dev.spate.bench;

import dev.spate.bench.load.Cluster;
import dev.spate.bench.load.Feed;
import dev.spate.bench.process.Processes;
import dev.spate.bench.query.Engine;
import dev.spate.bench.query.Query;
import dev.spate.bench.query.Trial;
import dev.spate.generator.BadInputException;
import dev.spate.kafka.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the suites of one run share: its settings, a scratch folder, its processes and a cluster.
 */
final class Sitting implements AutoCloseable {
  private final BenchSettings settings;
  private final Consumer<String> progress;
  private final Path folder;
  private final Path checkpoints;
  private final Processes processes;
  private volatile @Nullable Cluster cluster;
  private @Nullable Engine engine;

  Sitting(BenchSettings settings, Class<?> spateMain, Consumer<String> progress)
      throws IOException {
    this.settings = settings;
    this.progress = progress;
    Path shared = settings.spark().checkpoints();
    if (shared != null && !Files.isDirectory(shared)) {
      throw new BadInputException(
          "--checkpoint takes a folder that exists, and " + shared + " is none");
    }
    folder = Files.createTempDirectory("spate-bench");
    checkpoints =
        Files.createDirectory(
            (shared == null ? folder : shared).resolve("spate-bench-" + UUID.randomUUID()));
    processes = new Processes(spateMain, folder);
  }

  BenchSettings settings() {
    return settings;
  }

  Size size() {
    return settings.size();
  }

  Processes processes() {
    return processes;
  }

  void say(String step) {
    progress.accept(step);
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "trial");
  }

  /** The user's, or a private broker in a process of its own, started when first needed. */
  Cluster cluster() throws IOException {
    Cluster known = cluster;
    if (known == null) {
      Connection connection = settings.kafka().connection();
      if (settings.kafka().isUsers()) {
        known = Cluster.at(connection);
        say("making topics named " + known.prefix() + "* at " + connection.address());
      } else {
        say("starting a private broker");
        known = Cluster.start(processes, file("broker"), connection);
      }
      cluster = known;
    }
    return known;
  }

  Connection broker() throws IOException {
    return cluster().connection();
  }

  String newTopic(int partitions) throws IOException {
    return cluster().newTopic(partitions);
  }

  void deleteTopic(String name) throws IOException {
    cluster().delete(name);
  }

  /** spate's query process, which stays warm from one suite to the next. */
  Engine engine() throws IOException {
    return engine != null && engine.isAlive() ? engine : freshEngine();
  }

  Engine freshEngine() throws IOException {
    if (engine != null) {
      engine.close();
    }
    engine = Engine.spate(processes);
    return engine;
  }

  Trial trial(Engine on, Query query, Feed feed) throws IOException {
    Path results = newFolder();
    return new Trial(on, query, feed, results, checkpoints.resolve(results.getFileName()));
  }

  @Override
  public void close() throws IOException {
    try {
      if (cluster != null) {
        cluster.close();
      }
    } finally {
      processes.close();
      PathUtils.deleteDirectory(checkpoints);
      PathUtils.deleteDirectory(folder);
    }
  }
}
