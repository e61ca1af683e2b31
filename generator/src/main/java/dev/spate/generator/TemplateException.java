package dev.spate.generator;

import org.jspecify.annotations.Nullable;

/** A mistake in a template. The message begins with the file, line and column. */
public final class TemplateException extends BadInputException {
  private static final long serialVersionUID = 1L;

  public TemplateException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
