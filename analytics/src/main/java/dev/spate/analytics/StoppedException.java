package dev.spate.analytics;

import dev.spate.generator.SpateException;
import org.jspecify.annotations.Nullable;

/** A statement was cancelled, or its time ran out before it could start. */
public final class StoppedException extends SpateException {
  private static final long serialVersionUID = 1L;

  public StoppedException(@Nullable Throwable cause) {
    super("stopped before the result was complete", cause);
  }
}
