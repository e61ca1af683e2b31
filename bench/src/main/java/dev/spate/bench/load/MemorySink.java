package dev.spate.bench.load;

import dev.spate.generator.EventBatch;
import dev.spate.generator.Run;
import dev.spate.generator.Sink;
import dev.spate.generator.Template;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands each range of events to a function. */
public final class MemorySink implements Sink {
  public interface Receiver {
    void receive(EventBatch batch, int from, int to);
  }

  private final Receiver receiver;
  private long delivered;

  public MemorySink(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Gives the key and the value of a template's first events. */
  public static void forEach(
      Template template, long count, BiConsumer<byte @Nullable [], byte @Nullable []> action) {
    forEach(template.run().count(count), action);
  }

  /** Gives the key and the value of each record, and returns the number of events. */
  public static long forEach(Run run, BiConsumer<byte @Nullable [], byte @Nullable []> action) {
    return run.into(
            new MemorySink(
                (batch, from, to) -> {
                  for (int i = from; i < to; i++) {
                    action.accept(batch.key(i), batch.value(i));
                  }
                }))
        .events();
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
