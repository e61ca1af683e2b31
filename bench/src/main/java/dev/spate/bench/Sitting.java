package dev.spate.bench;

import dev.spate.bench.process.Child;
import dev.spate.bench.process.Processes;
import dev.spate.generator.SpateException;
import dev.spate.kafka.Connection;
import dev.spate.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** What the suites of one run share: its size, a scratch folder, its processes and a broker. */
final class Sitting implements AutoCloseable {
  private final Size size;
  private final Consumer<String> progress;
  private final Path folder;
  private final Processes processes;
  private @Nullable Connection broker;
  private int topicCount;

  Sitting(Size size, Class<?> spateMain, Consumer<String> progress) throws IOException {
    this.size = size;
    this.progress = progress;
    this.folder = Files.createTempDirectory("spate-bench");
    this.processes = new Processes(spateMain, folder);
  }

  Size size() {
    return size;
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

  /** A private broker in a process of its own, started when first needed. */
  Connection broker() throws IOException {
    if (broker == null) {
      say("starting a private broker");
      Child child = processes.start(processes.java(BrokerProcess.class, file("broker").toString()));
      String address = child.lines().readLine();
      if (address == null) {
        child.finish();
        throw new SpateException("the broker ended before it was ready");
      }
      broker = Connection.to(address);
    }
    return broker;
  }

  /** Creates a topic that no other measurement has used. */
  String newTopic(int partitions) throws IOException {
    String name = "bench_" + topicCount++;
    try (Topics topics = Topics.open(broker())) {
      topics.create(name, partitions);
    }
    return name;
  }

  /** Frees its space, so that writing it to disk does not slow a later measurement. */
  void deleteTopic(String name) throws IOException {
    try (Topics topics = Topics.open(broker())) {
      topics.delete(name);
    }
  }

  @Override
  public void close() throws IOException {
    processes.close();
    PathUtils.deleteDirectory(folder);
  }
}
