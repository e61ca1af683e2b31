package dev.spate.llm;

import dev.spate.generator.SpateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Replaces a file in one step, so that a failure leaves the earlier one whole. */
public final class WholeFile {
  private WholeFile() {}

  public static void write(Path file, String text) {
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file;
      Path partial = target.resolveSibling("." + UUID.randomUUID() + ".partial");
      try {
        Files.writeString(partial, text);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new SpateException("cannot write " + file + ": " + e, e);
    }
  }
}
