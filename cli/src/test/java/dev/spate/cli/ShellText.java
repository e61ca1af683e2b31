package dev.spate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** As much of the shell's syntax as the manual uses. */
final class ShellText {
  private static final String QUOTED = "'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\"";
  private static final String HERE_DOCUMENT = "<<'?(\\w+)'?[^\\n]*\\n.*?\\n\\1(?=\\n)";
  private static final String COMMENT = "(?<!\\S)#[^\\n]*";
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?s)(?:" + String.join("|", COMMENT, HERE_DOCUMENT, QUOTED, "\\\\.", "[^\\n]") + ")++");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)" + COMMENT + "|\\d?[|&;<>()]+|(?:" + QUOTED + "|\\\\[^\\n]|[^\\s|&;<>()\\\\])++");

  private ShellText() {}

  /** A script's command lines, each of which may go on over several lines of text. */
  static List<String> commands(String script) {
    return COMMAND.matcher(script).results().map(MatchResult::group).toList();
  }

  /** The arguments of each call of spate in a command line, without their quotes. */
  static List<List<String>> spateCalls(String command) {
    List<List<String>> calls = new ArrayList<>();
    List<String> call = null;
    boolean atStart = true;
    for (String token : TOKEN.matcher(command).results().map(MatchResult::group).toList()) {
      if (token.matches("(?s)#.*|\\d?[|&;<>()]+")) {
        call = null;
        atStart = true;
      } else if (call != null) {
        call.add(token.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"));
      } else if (atStart && token.matches("spate|.*(bin|scripts)/spate")) {
        call = new ArrayList<>();
        calls.add(call);
      } else {
        atStart &= token.matches("(?s)\\w+=.*");
      }
    }
    return calls;
  }
}
