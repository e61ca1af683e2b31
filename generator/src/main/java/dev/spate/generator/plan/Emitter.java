package dev.spate.generator.plan;

import dev.spate.generator.text.Bytes;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Value;
import dev.spate.generator.value.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the parts of one kind of record.
 *
 * @param timestamp milliseconds since the epoch, or null at run time for the time of sending
 */
public record Emitter(
    String origin,
    String topic,
    Part key,
    Part value,
    boolean isJson,
    List<String> headerNames,
    List<Part> headers,
    @Nullable Eval timestamp) {
  /**
   * A key, value or header.
   *
   * @param presence gives null or absent if the part is; not there if it never is
   */
  public record Part(@Nullable Eval presence, Writer writer) {
    static final Part NONE = new Part(Value.NULL.eval(), Value.NULL.text());

    /** Writes the part and gives 0, or gives {@link Eval#NULL} or {@link Eval#ABSENT}. */
    public long write(Frame frame, Bytes out) {
      long mark = presence == null ? 0 : presence.eval(frame);
      if (Eval.isNull(mark)) {
        return mark;
      }
      writer.write(frame, out);
      return 0;
    }
  }
}
