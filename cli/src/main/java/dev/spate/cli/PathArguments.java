package dev.spate.cli;

import dev.spate.generator.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The rules for every argument that names a local file. */
final class PathArguments {
  /** A URL, a destination of some command, or a host and port. Other names may hold a colon. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?is)[a-z][\\w+.:-]*://.*|(https?|file|jdbc|kafka|parquet|iceberg|s3a?):.*"
              + "|([\\w.-]+|\\[[\\da-f:]+]):\\d{4,5}([,/].*)?|(localhost|\\d+(\\.\\d+){3}):\\d+(/.*)?");

  /** Of the arguments that are labelled as files, these are written and all others are read. */
  private static final Set<String> OUTPUTS = Set.of("--out", "--plot");

  private PathArguments() {}

  /** An address is not quoted, since it may hold a password. */
  static Path parse(String text) {
    if (ADDRESS.matcher(text).matches()) {
      throw new BadInputException(
          "an address was given where a local path is expected; a file with such a name is written ./NAME");
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + text + "' cannot be a path: " + e.getReason(), e);
    }
  }

  /** The files that the command line gives its command to read. */
  static List<Path> inputs(ParseResult given) {
    List<Path> inputs = new ArrayList<>();
    for (ArgSpec argument : given.matchedArgs()) {
      String label = argument.paramLabel();
      if (label.equals("FILE") && !isOutput(argument)) {
        argument.originalStringValues().forEach(text -> inputs.add(parse(text)));
      } else if (label.equals("NAME=PATH")) {
        // These may be addresses, which are the same file as nothing.
        argument
            .originalStringValues()
            .forEach(text -> inputs.add(Path.of(text.substring(text.indexOf('=') + 1).strip())));
      }
    }
    return inputs;
  }

  /** Refuses a command line whose {@code --out} or {@code --plot} is one of its inputs. */
  static void check(ParseResult given) {
    List<Path> inputs = inputs(given);
    for (ArgSpec argument : given.matchedArgs()) {
      if (isOutput(argument) && argument.getValue() instanceof Path output) {
        refuseInput(output, inputs);
      }
    }
  }

  private static boolean isOutput(ArgSpec argument) {
    return argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName());
  }

  static void refuseInput(Path output, List<Path> inputs) {
    for (Path input : inputs) {
      try {
        if (Files.isRegularFile(output) && Files.exists(input) && Files.isSameFile(output, input)) {
          throw new BadInputException(
              "this run reads " + input + ", and cannot replace it; name another output");
        }
      } catch (IOException e) {
        throw new BadInputException("cannot read " + input + ": " + e.getMessage(), e);
      }
    }
  }
}
