package dev.spate.studio;

import dev.spate.generator.SpateException;
import dev.spate.generator.TemplateException;
import java.util.List;

/** A failure as the page gets it, with a template's mistakes one by one. */
record ShownFailure(String message, List<TemplateException.Mistake> mistakes) {
  static ShownFailure of(RuntimeException failure) {
    if (!(failure instanceof SpateException)) {
      // A bug of ours. Nobody has checked its message for secrets, so that stays on the terminal.
      Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), failure);
      return new ShownFailure(
          "spate failed with " + failure.getClass().getName() + "; its terminal has the details",
          List.of());
    }
    return new ShownFailure(
        String.valueOf(failure.getMessage()),
        failure instanceof TemplateException template ? template.mistakes() : List.of());
  }
}
