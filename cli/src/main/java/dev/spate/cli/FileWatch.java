package dev.spate.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Notices that files have been saved. It polls, because Java's WatchService takes seconds on macOS
 * and hears nothing on a network drive.
 */
final class FileWatch {
  private static final long POLL_MILLIS = 20;

  private final Map<Path, List<Long>> seen = new ConcurrentHashMap<>();
  private final CountDownLatch stopped = new CountDownLatch(1);

  FileWatch(List<Path> files) {
    files.forEach(this::add);
  }

  /** Any thread may call this. */
  void add(Path file) {
    seen.computeIfAbsent(file, FileWatch::stamp);
  }

  /** Returns false once it has been stopped. */
  boolean awaitChange() throws InterruptedException {
    while (!stopped.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      Map<Path, List<Long>> before = Map.copyOf(seen);
      seen.replaceAll((file, old) -> stamp(file));
      if (!seen.entrySet().containsAll(before.entrySet())) {
        return true;
      }
    }
    return false;
  }

  void stop() {
    stopped.countDown();
  }

  private static List<Long> stamp(Path file) {
    return List.of(file.toFile().lastModified(), file.toFile().length());
  }
}
