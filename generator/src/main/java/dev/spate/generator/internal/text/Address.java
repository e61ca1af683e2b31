package dev.spate.generator.internal.text;

import dev.spate.generator.BadInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where data is read or written, as in {@code kafka:orders}. It may hold a password, so a message
 * quotes it {@link #withoutSecrets}.
 *
 * @param scheme the word before the first colon in lower case, or empty if there is none
 * @param name all that follows the colon, or the whole text
 */
public record Address(String scheme, String name) {
  private static final Pattern SCHEME = Pattern.compile("(?s)([a-zA-Z][a-zA-Z0-9]*):(.*)");

  private static final String HOST_AND_PORT =
      "([\\w.-]+|\\[[\\da-f:]+]):\\d{4,5}([,/].*)?|(localhost|\\d+(\\.\\d+){3}):\\d+(/.*)?";

  /** A URL, a destination of some command, or a host and port. A file's name may hold a colon. */
  private static final Pattern NOT_A_PATH =
      Pattern.compile(
          "(?is)[a-z]([\\w+.:-]+:|:/)/.*|(https?|file|jdbc|kafka|parquet|iceberg|s3a?):.*|"
              + HOST_AND_PORT);

  /** The schemes that begin an address, as in {@code jdbc:mariadb://}, and then the rest. */
  private static final Pattern PREFIXED =
      Pattern.compile("(?is)((?:[\\w+.-]+:)+//|(?:jdbc:)?[\\w+.-]+:|)(.*)");

  /** Where parameters begin. JDBC drivers put them after any of several marks. */
  private static final Pattern PARAMETERS = Pattern.compile("[?;]|[:/,(&\\s]*[\\w.-]*\\s*=");

  public static Address parse(String text) {
    Matcher parts = SCHEME.matcher(text);
    return parts.matches()
        ? new Address(parts.group(1).toLowerCase(Locale.ROOT), parts.group(2))
        : new Address("", text);
  }

  /**
   * An address without its login and its parameters. A web address also loses its path, which is
   * the secret of a webhook. Only the scheme is left if it is unclear where the login ends.
   */
  public static String withoutSecrets(String text) {
    Matcher parts = PREFIXED.matcher(text);
    String prefix = parts.matches() ? parts.group(1) : "";
    String rest = text.substring(prefix.length());
    String login = rest.substring(0, rest.lastIndexOf('@') + 1);
    String place = PARAMETERS.split(rest.substring(login.length()), 2)[0];
    boolean isWeb = prefix.matches("(?i)https?:.*");
    if (login.contains("=") || (isWeb && login.matches("(?s).*[/?#].*"))) {
      return prefix + "...";
    }
    return prefix + (isWeb ? place.split("[/#]", 2)[0] : place);
  }

  public boolean isKafka() {
    return scheme.equals("kafka");
  }

  /** Whether the scheme is followed by two slashes, as in {@code s3a://bucket/path}. */
  public boolean isUri() {
    return !scheme.isEmpty() && name.startsWith("//");
  }

  /** Whether text was meant as a URL, a destination or a host, and not as a local path. */
  public static boolean isAddress(String text) {
    return NOT_A_PATH.matcher(text).matches();
  }

  /** Whether text begins with a host and port, as a URL does that has lost its scheme. */
  public static boolean lacksScheme(String text) {
    return text.matches("(?is)" + HOST_AND_PORT);
  }

  /** The path of a local file. Refuses text that was meant as an address. */
  public static Path localPath(String text) {
    if (isAddress(text)) {
      throw new BadInputException(
          "an address was given where a local path is expected; a file with such a name is written ./NAME");
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + text + "' cannot be a path: " + e.getReason(), e);
    }
  }
}
