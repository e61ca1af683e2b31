package dev.spate.analytics.store;

/** One run's hold on a directory. It ends when it is closed, or when the process dies. */
public interface FolderLock extends AutoCloseable {
  /** The file in the directory by which it is held. */
  String FILE = ".spate.lock";

  FolderLock NONE = () -> {};

  /** Throws if another run has taken over, as it may on an object store when this one stalls. */
  default void requireHeld() {}

  /** May be called again. */
  @Override
  void close();
}
