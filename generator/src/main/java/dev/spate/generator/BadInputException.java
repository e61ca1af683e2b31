package dev.spate.generator;

import org.jspecify.annotations.Nullable;

/** A mistake in what the user gave: an option, a template, a table or a query. Exits 2. */
public class BadInputException extends SpateException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
