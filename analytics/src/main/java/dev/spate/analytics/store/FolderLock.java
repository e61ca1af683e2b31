package dev.spate.analytics.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.spate.generator.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One run's hold on a directory. The operating system ends it when the process dies. */
public final class FolderLock implements AutoCloseable {
  public static final FolderLock NONE = new FolderLock(() -> {});

  private static final String FILE = ".spate.lock";

  /** Asked first, because closing a second channel to a file would release the first one's lock. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private Closeable release;

  private FolderLock(Closeable release) {
    this.release = release;
  }

  static FolderLock take(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) { // The next call would stumble over a link to one.
      Files.createDirectories(directory);
    }
    Path file = directory.toRealPath().resolve(FILE);
    synchronized (HELD) {
      if (!HELD.contains(file)) {
        FileChannel channel = FileChannel.open(file, CREATE, WRITE);
        if (channel.tryLock() != null) {
          HELD.add(file);
          return new FolderLock(
              () -> {
                channel.close();
                HELD.remove(file);
              });
        }
        channel.close();
      }
    }
    throw new BadInputException(directory + " is in use by another run of spate");
  }

  @Override
  public synchronized void close() {
    try {
      release.close();
      release = () -> {};
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
