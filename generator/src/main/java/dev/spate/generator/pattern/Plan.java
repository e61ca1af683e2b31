package dev.spate.generator.pattern;

import dev.spate.generator.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Random text as a pure function of a draw. Any thread may run a plan. */
public interface Plan {
  /** Writes the text as UTF-8. */
  void append(long draw, Bytes out);

  /** True only if no text of this plan holds a quote, a backslash or a control character. */
  default boolean needsNoJsonEscape() {
    return false;
  }

  /**
   * This plan with {@code change} applied. Fixed words are changed once, here, so the change must
   * give the same for a text as for its pieces, as lower-casing does.
   */
  default Plan map(UnaryOperator<String> change) {
    return (draw, out) -> out.append(change.apply(text(draw)));
  }

  default String text(long draw) {
    Bytes out = new Bytes(64);
    append(draw, out);
    return out.toString();
  }

  static Plan literal(String text) {
    return new Words(List.of(text));
  }

  /** One of the words, each entry as likely as any other. */
  static Plan words(List<String> words) {
    return new Words(words);
  }

  /** One of the plans, each entry as likely as any other. */
  static Plan choice(List<Plan> options) {
    return options.size() == 1 ? options.get(0) : new Choice(options.toArray(new Plan[0]));
  }

  static Plan sequence(Plan... parts) {
    return sequence(List.of(parts));
  }

  static Plan sequence(List<Plan> parts) {
    List<Plan> joined = new ArrayList<>();
    StringBuilder fixed = new StringBuilder();
    for (Plan part : parts) {
      if (part instanceof Words words && words.count() == 1) {
        fixed.append(words.text(0));
        continue;
      }
      if (!fixed.isEmpty()) {
        joined.add(literal(fixed.toString()));
        fixed.setLength(0);
      }
      joined.add(part);
    }
    if (!fixed.isEmpty() || joined.isEmpty()) {
      joined.add(literal(fixed.toString()));
    }
    return joined.size() == 1 ? joined.get(0) : new Sequence(joined.toArray(new Plan[0]));
  }
}
