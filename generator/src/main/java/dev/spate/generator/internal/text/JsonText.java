package dev.spate.generator.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.spate.generator.FieldAppender;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Turns UTF-8 that is already in a buffer into the inside of a JSON string, and back. */
public final class JsonText {
  private static final long EACH_BYTE = 0x0101010101010101L;

  private JsonText() {}

  /** The JSON string for {@code text}, with its quotes. */
  public static byte[] quoted(String text) {
    Bytes out = new Bytes(text.length() + 16);
    out.append('"');
    out.append(text);
    escape(out, 1);
    out.append('"');
    return out.toArray();
  }

  /** Appends UTF-8 as a JSON string. It reads up to 8 bytes past the text. */
  public static void appendQuoted(byte[] text, int from, int length, Bytes out) {
    byte[] array = out.reserve(length + 9);
    int start = out.size() + 1;
    array[start - 1] = '"';
    long special = 0;
    int done = 0;
    for (; done < length - 8; done += 8) {
      long word = Bytes.wordAt(text, from + done);
      Bytes.putWord(array, start + done, word);
      special |= specialBytes(word);
    }
    long last = Bytes.wordAt(text, from + done);
    Bytes.putWord(array, start + done, last);
    special |= specialBytes(last) << (64 - 8 * (length - done)); // Drops bytes past the text.
    out.size(start + length);
    if (special != 0) {
      escape(out, start);
    }
    out.append('"');
  }

  /** Sets the top bit of the first byte that needs an escape, and perhaps of later ones. */
  private static long specialBytes(long word) {
    long quotes = word ^ ('"' * EACH_BYTE);
    long backslashes = word ^ ('\\' * EACH_BYTE);
    long borrows = (word - ' ' * EACH_BYTE) | (quotes - EACH_BYTE) | (backslashes - EACH_BYTE);
    return borrows & ~word & (EACH_BYTE << 7);
  }

  public static boolean needsEscape(int character) {
    return character < ' ' || character == '"' || character == '\\';
  }

  /** Whether any of the first {@code length} bytes of UTF-8 does. */
  public static boolean needsEscape(byte[] text, int length) {
    for (int i = 0; i < length; i++) {
      if (needsEscape(text[i] & 0xff)) {
        return true;
      }
    }
    return false;
  }

  /** Escapes, in place, the bytes from {@code start} to the end. */
  public static void escape(Bytes out, int start) {
    byte[] array = out.array();
    for (int i = start; i < out.size(); i++) {
      if (needsEscape(array[i] & 0xff)) {
        String rest = new String(array, i, out.size() - i, UTF_8);
        out.size(i);
        out.append(JsonStringEncoder.getInstance().quoteAsUTF8(rest));
        return;
      }
    }
  }

  /** If the JSON from {@code start} to the end is a string, replaces it with its text. */
  public static void unquote(Bytes out, int start) {
    if (out.size() > start && out.array()[start] == '"') {
      String text = unescaped(out.array(), start, out.size());
      out.size(start);
      out.append(text);
    }
  }

  /** A JSON string's text, or any other value as it is written. Null for null or for no bytes. */
  public static @Nullable String text(byte[] json, int from, int to) {
    if (from == to || json[from] == 'n') {
      return null;
    }
    if (json[from] != '"') {
      return new String(json, from, to - from, UTF_8);
    }
    String text = new String(json, from + 1, to - from - 2, UTF_8);
    return text.indexOf('\\') < 0 ? text : unescaped(json, from, to);
  }

  private static String unescaped(byte[] json, int from, int to) {
    try (JsonParser parser = Parsers.FACTORY.createParser(json, from, to - from)) {
      return parser.nextTextValue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Parses an object for the JSON of its fields. False if it is no object. */
  public static boolean forEachField(byte[] json, FieldAppender out) {
    return forEachPart(json, JsonToken.START_OBJECT, out);
  }

  /** The same for the items of a list, whose names are empty. */
  public static boolean forEachItem(byte[] json, FieldAppender out) {
    return forEachPart(json, JsonToken.START_ARRAY, out);
  }

  private static boolean forEachPart(byte[] json, JsonToken opening, FieldAppender out) {
    try (JsonParser parser = Parsers.FACTORY.createParser(json)) {
      if (parser.nextToken() != opening) {
        return false;
      }
      while (!parser.nextValue().isStructEnd()) {
        String name = opening == JsonToken.START_OBJECT ? parser.currentName() : "";
        int start = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren().finishToken();
        out.append(name, json, start, (int) parser.currentLocation().getByteOffset() - start);
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Loaded on first use, which most templates never reach. */
  private static final class Parsers {
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Bytes.MAX_SIZE).build())
            .build();
  }
}
