package dev.spate.llm;

import dev.spate.generator.SpateException;
import org.jspecify.annotations.Nullable;

/** The model answered, but not usably. The message may go back to it, so it holds no user data. */
public final class BadAnswerException extends SpateException {
  private static final long serialVersionUID = 1L;

  public BadAnswerException(String message) {
    super(message);
  }

  public BadAnswerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
