package dev.spate.analytics;

import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
public final class Display {
  private Display() {}

  /** Writes out each character that a terminal would obey, or that would reorder the line. */
  public static String safe(String text) {
    if (text.chars().noneMatch(Display::isControl)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      switch (next) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> safe.append(isControl(next) ? String.format("\\u%04x", (int) next) : next);
      }
    }
    return safe.toString();
  }

  /** As {@link #safe}, for a message of several lines that may quote a record. */
  static String safeLines(String text) {
    return text.lines().map(Display::safe).collect(Collectors.joining("\n"));
  }

  private static boolean isControl(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }

  public static int width(String text) {
    return text.codePoints().map(Display::width).sum();
  }

  private static int width(int codePoint) {
    return codePoint < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
  }

  /** The line, with an ellipsis in place of what does not fit. */
  public static String clip(String line, int columns) {
    if (width(line) <= columns) {
      return line;
    }
    int end = 0;
    for (int room = columns - 1; room >= width(line.codePointAt(end)); ) {
      room -= width(line.codePointAt(end));
      end = line.offsetByCodePoints(end, 1);
    }
    return line.substring(0, end) + "…";
  }
}
