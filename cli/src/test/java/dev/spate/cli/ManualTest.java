package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Holds the manual to the command line and to the files. {@link CheckoutIT} also runs it. */
class ManualTest {
  /** The launcher takes this itself. */
  private static final List<String> WARM_UP = List.of("--warm-up");

  @ParameterizedTest
  @MethodSource("dev.spate.cli.Page#all")
  void everyCommandInABlockParses(Page page) {
    for (String command : page.commands()) {
      assertThatCode(() -> parse(command)).as(command).doesNotThrowAnyException();
    }
    assertThat(page.blocks())
        .as("commands belong in sh blocks, where they are checked")
        .noneMatch(block -> !block.language().equals("sh") && block.text().startsWith("spate "));
  }

  @Test
  void aWrongOptionWouldBeFound() {
    assertThatThrownBy(() -> parse("echo 'a|b' | A=1 scripts/spate produce t \\\n  --nope > x"))
        .hasMessage("Unknown option: '--nope'");
  }

  private static void parse(String command) {
    for (List<String> call : ShellText.spateCalls(command)) {
      if (!call.equals(WARM_UP)) {
        String[] args = call.toArray(String[]::new);
        Main.commandLine(args).parseArgs(args);
      }
    }
  }

  /** These may leave arguments out, or have N for a number. */
  @ParameterizedTest
  @MethodSource("dev.spate.cli.Page#all")
  void everyCommandInTheProseNamesRealCommandsAndOptions(Page page) {
    for (String span : page.codeSpans()) {
      for (List<String> call : ShellText.spateCalls(span)) {
        String[] args = call.toArray(String[]::new);
        if (args.length > 0 && !call.equals(WARM_UP) && !args[0].matches("[A-Z…]+")) {
          CommandLine cli = Main.commandLine(args);
          collectErrors(cli);
          ParseResult parsed = cli.parseArgs(args);
          assertThat(parsed.errors())
              .as(span)
              .noneMatch(
                  error ->
                      error instanceof UnmatchedArgumentException unmatched
                          && (unmatched.isUnknownOption() || !parsed.hasSubcommand()));
        }
      }
    }
  }

  private static void collectErrors(CommandLine command) {
    command.getCommandSpec().parser().collectErrors(true);
    command.getSubcommands().values().forEach(ManualTest::collectErrors);
  }

  @ParameterizedTest
  @MethodSource("dev.spate.cli.Page#all")
  void everyLinkLeadsSomewhere(Page page) {
    for (String link : page.links()) {
      if (!link.matches("https?://.*")) {
        String[] parts = link.split("#", 2);
        Path target = Path.of(page.name());
        target = parts[0].isEmpty() ? target : target.resolveSibling(parts[0]);
        assertThat(Spate.ROOT.resolve(target)).as(link).exists();
        if (parts.length > 1) {
          assertThat(Page.read(target.toString()).anchors()).as(link).contains(parts[1]);
        }
      }
    }
  }

  @Test
  void theReadmeLinksEveryPage() throws IOException {
    assertThat(Page.read("README.md").links())
        .containsAll(Page.all().stream().skip(1).map(Page::name).toList());
  }

  @Test
  void theArchitecturePageNamesRealClassesAndEveryPackage() throws IOException {
    List<String> spans = Page.read("docs/architecture.md").codeSpans();
    List<Path> sources;
    try (Stream<Path> files =
        Files.find(Spate.ROOT, 12, (file, about) -> isSource(Spate.ROOT.relativize(file)))) {
      sources = files.toList();
    }
    Set<String> classes =
        sources.stream()
            .map(file -> file.getFileName().toString().replace(".java", ""))
            .collect(Collectors.toSet());

    assertThat(spans).filteredOn(span -> span.matches("[A-Z][a-z]\\w+")).isSubsetOf(classes);
    assertThat(spans)
        .containsAll(
            sources.stream()
                .filter(file -> file.endsWith("package-info.java"))
                .map(file -> file.getParent().getFileName().toString())
                .collect(Collectors.toSet()));
  }

  private static boolean isSource(Path file) {
    return file.toString().matches("[^/]+/src/.*\\.java");
  }

  @Test
  void theCommandReferenceIsCurrent() throws IOException {
    Path file = Spate.ROOT.resolve("docs/commands.md");
    String current = CommandReference.of(Main.commandLine());
    if (Boolean.getBoolean("spate.refresh")) {
      Files.writeString(file, current);
    }
    assertThat(Files.readString(file)).as("run scripts/refresh-commands").isEqualTo(current);
  }
}
