package dev.spate.llm.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Reads and hashes text so that an editor's or Git's habits do not count as changes. */
final class TextFiles {
  private TextFiles() {}

  static String read(Path file, int maxBytes) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxBytes + 1);
      if (bytes.length > maxBytes) {
        throw new BadInputException(
            file + " is larger than the limit of " + (maxBytes >> 10) + " KiB");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf(0) >= 0) {
        throw new CharacterCodingException();
      }
      return text;
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file, e);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8; save it in that encoding", e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  static String normal(String text) {
    return text.replaceFirst("^\uFEFF", "")
        .lines()
        .map(String::stripTrailing)
        .collect(joining("\n"))
        .stripTrailing();
  }

  static String hash(String text) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(normal(text).strip().getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
