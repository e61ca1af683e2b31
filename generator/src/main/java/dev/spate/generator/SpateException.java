package dev.spate.generator;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user. The command line prints it and exits 1. */
public class SpateException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SpateException(String message) {
    super(message);
  }

  public SpateException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
