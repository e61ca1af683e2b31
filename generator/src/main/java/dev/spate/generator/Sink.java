package dev.spate.generator;

/** Delivers encoded records. One thread makes every call, in the order of the output. */
public interface Sink extends AutoCloseable {
  /**
   * Takes the records {@code from} (included) to {@code to} (excluded). Blocks while the
   * destination is full. The caller may refill {@code batch} on return.
   *
   * @throws SpateException if this or an earlier record was refused
   */
  void write(EventBatch batch, int from, int to);

  /**
   * Whether it will call {@link EventBatch#appendFields} or forEachField. A run then notes where
   * each field is as it writes the JSON, so that none is parsed. The records are the same either
   * way.
   */
  default boolean readsFields() {
    return false;
  }

  /** Called when a live run is about to wait, so that nothing lingers in a buffer. */
  void idle();

  /** Passes on what is buffered, in a run that is slow but not live. */
  default void flush() {
    idle();
  }

  /** Called before {@link #close} when a run fails or a dataset is stopped: keep any old file. */
  default void abort() {}

  /** The number of records that the destination has confirmed so far. */
  long delivered();

  /** Waits for every pending record, and throws {@link SpateException} if any was lost. */
  @Override
  void close();
}
