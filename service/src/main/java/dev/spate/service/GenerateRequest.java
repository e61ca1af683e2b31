package dev.spate.service;

import dev.spate.generator.Run;
import dev.spate.generator.Template;
import dev.spate.generator.internal.text.Times;
import dev.spate.llm.ModelSettings;
import dev.spate.service.sink.SinkRequest;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which events to make, and where they go. The names are those of {@code generate}'s options.
 *
 * @param model asked for only if a prompt has to be compiled or answered
 */
public record GenerateRequest(
    Source source, Limits limits, SinkRequest to, Supplier<ModelSettings> model) {
  /**
   * A template, and what to change in it.
   *
   * @param only the streams, flows, tables or topics to send, or none for all
   */
  public record Source(
      TemplateFile template, @Nullable Long seed, Map<String, String> overrides, List<String> only)
      implements Serializable {
    public Source(TemplateFile template) {
      this(template, null, Map.of(), List.of());
    }
  }

  /**
   * Which part of the events, and how fast. With no end given here or in the template, a run that
   * is not live makes ten.
   *
   * @param rate implies {@code live}
   * @param start a time, {@code now}, or a time before now such as {@code -1h}
   */
  public record Limits(
      long skip,
      @Nullable Long count,
      @Nullable Duration span,
      @Nullable Duration duration,
      boolean live,
      @Nullable String rate,
      @Nullable String start,
      @Nullable Integer threads)
      implements Serializable {
    public Limits {
      live |= rate != null;
    }

    /** The same with the count that the run will reach, if that can be known. */
    Limits counted(OptionalLong eventCount) {
      if (span != null || duration != null) {
        return this;
      }
      Long end = count;
      if (eventCount.isPresent()) {
        long left = Math.max(0, eventCount.getAsLong() - skip);
        end = count == null ? left : Math.min(count, left);
      } else if (count == null && !live) {
        end = 10L;
      }
      return new Limits(skip, end, span, duration, live, rate, start, threads);
    }

    /** Whether the first event's time depends on when the run begins. */
    boolean followsClock() {
      return start == null ? live : start.equals("now") || start.startsWith("-");
    }

    Instant startTime() {
      return Times.instant(
          start == null ? "now" : start, Instant.now().truncatedTo(ChronoUnit.MILLIS));
    }

    /** A run of the template within these limits, at full speed. */
    Run applyTo(Template template) {
      Run run = template.run().skip(skip);
      Optional.ofNullable(count).ifPresent(run::count);
      Optional.ofNullable(span).ifPresent(run::span);
      Optional.ofNullable(duration).ifPresent(run::duration);
      Optional.ofNullable(threads).ifPresent(run::threads);
      return run;
    }
  }
}
