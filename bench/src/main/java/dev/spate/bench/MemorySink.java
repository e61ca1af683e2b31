package dev.spate.bench;

import dev.spate.generator.EventBatch;
import dev.spate.generator.Sink;
import dev.spate.generator.Template;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands each range of events to a function. */
final class MemorySink implements Sink {
  interface Receiver {
    void receive(EventBatch batch, int from, int to);
  }

  private final Receiver receiver;
  private long delivered;

  MemorySink(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Gives the key and the value of a template's first events. */
  static void forEach(
      Template template, long count, BiConsumer<byte @Nullable [], byte @Nullable []> action) {
    template
        .run()
        .count(count)
        .into(
            new MemorySink(
                (batch, from, to) -> {
                  for (int i = from; i < to; i++) {
                    action.accept(batch.key(i), batch.value(i));
                  }
                }));
  }

  @Override
  public void write(EventBatch batch, int from, int to) {
    receiver.receive(batch, from, to);
    delivered += to - from;
  }

  @Override
  public void idle() {}

  @Override
  public long delivered() {
    return delivered;
  }

  @Override
  public void close() {}
}
