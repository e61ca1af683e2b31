package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spate.generator.Event;
import dev.spate.generator.Examples;
import dev.spate.generator.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The archive that the README unpacks: moved, read-only, behind a link, and with no Maven and no
 * checkout in reach. A part of {@link CheckoutIT}.
 */
abstract class ArchiveChecks {
  private static final String JAVA = System.getProperty("java.home");

  private final Checkout checkout;
  private final Newcomer newcomer;
  private final Path unpacked;
  private String newerJava;
  private String contents;

  ArchiveChecks(Checkout checkout, Newcomer newcomer) {
    this.checkout = checkout;
    this.newcomer = newcomer;
    unpacked = checkout.home.resolve("apps & tools/spate");
  }

  @BeforeAll
  void moveItAndTakeTheCheckoutAway() throws IOException {
    newcomer.follow("README.md");
    bash(
        """
        mkdir 'apps & tools' tools work
        mv .local/opt/spate-* 'apps & tools/spate'
        chmod -R a-w 'apps & tools'
        mv 'my checkout' gone
        ln -s '../apps & tools/spate/bin/spate' "$(command -v bash)" "$(command -v readlink)" tools
        """);
    newerJava = Shell.run("", "scripts/newer-java").succeeded().out().strip();
    contents = contents();
  }

  /** Root may write to it whatever its permissions say. */
  @AfterAll
  void nothingWasWrittenToIt() {
    bash("chmod -R u+w 'apps & tools'");
    assertThat(contents()).isEqualTo(contents);
  }

  private String contents() {
    return bash("find 'apps & tools' -printf '%p %s %T@\\n'");
  }

  private String bash(String script) {
    return Spate.run(checkout.command("bash", "-euc", script)).succeeded().out();
  }

  private Spate.Result spate(String javaHome, String... args) {
    Path tools = checkout.home.resolve("tools");
    ProcessBuilder builder = checkout.command(tools.resolve("spate").toString());
    builder.command().addAll(List.of(args));
    builder.environment().keySet().retainAll(List.of("JAVA_OPTS"));
    builder.environment().putAll(Map.of("PATH", tools.toString(), "JAVA_HOME", javaHome));
    return Spate.run(builder.directory(checkout.home.resolve("work").toFile()));
  }

  @Test
  void runsTheDemo() {
    assertQuietDemo(spate(JAVA, "demo", "--duration", "2s", "--rate", "1000"));
    assertThat(checkout.home.resolve("work")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"check_studio.py", "check_mcp.py"})
  void itsServersWorkWithRealClients(String script) {
    Path scripts = Spate.ROOT.resolve("scripts");
    ProcessBuilder check =
        new ProcessBuilder(
            scripts + "/python", "-B", scripts + "/" + script, unpacked + "/bin/spate");
    assertThat(Spate.run(check).succeeded().err()).containsPattern("Ran [1-9]\\d* tests");
  }

  @Test
  void runsTheDemoOnANewerJava() {
    assertQuietDemo(spate(newerJava, "demo", "--duration", "2s", "--rate", "1000"));
  }

  private static void assertQuietDemo(Spate.Result demo) {
    assertThat(demo.succeeded().out()).containsPattern("Stranger Things +4\\.\\d+");
    assertThat(demo.err().lines())
        .hasSize(5)
        .last()
        .isEqualTo("Checked: all 14 averages equal those computed from the template.");
  }

  @Test
  void aNewerJavaGivesTheSameBytesAndNoWarning() {
    for (String name : Examples.names()) {
      List<String> expected =
          Template.example(name)
              .run()
              .count(2000)
              .events()
              .map(Event::value)
              .map(String::valueOf)
              .toList();
      Spate.Result newer = spate(newerJava, "generate", name, "--count", "2000").succeeded();

      assertThat(newer.lines()).as(name).isEqualTo(expected);
      assertThat(newer.err()).doesNotContainIgnoringCase("warn");
    }
  }

  @Test
  void aNewerJavaGivesTheSameSampleOfEveryFunctionAndProvider() {
    assertThat(spate(newerJava, "functions").succeeded().lines())
        .hasSizeGreaterThan(1000)
        .containsExactlyElementsOf(spate(JAVA, "functions").succeeded().lines());
  }

  @Test
  void anOlderJavaIsRefusedInOneLine() {
    bash(
        """
        mkdir -p old/bin
        cp "$(type -P false)" old/bin/java
        echo 'JAVA_VERSION="1.8.0_402"' > old/release
        """);
    Spate.Result refused = spate(checkout.home + "/old", "--version");

    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("needs Java 17 or later", "1.8.0_402").hasLineCount(1);
  }

  @Test
  void itsPromptsAndExamplesRun() {
    for (String file : List.of("prompts/rides.md", "examples/sensors.yaml")) {
      assertThat(spate(JAVA, "generate", unpacked + "/" + file).succeeded().lines()).hasSize(10);
    }
  }

  @Test
  void itsClassPathIsItsLibraries() throws IOException {
    List<Path> jars =
        Stream.of(Files.readString(unpacked.resolve("lib/classpath")).split(":"))
            .map(jar -> unpacked.resolve("lib").resolve(jar).normalize())
            .toList();
    try (Stream<Path> files = Files.list(unpacked.resolve("lib"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".jar")))
          .containsExactlyInAnyOrderElementsOf(jars);
    }
  }

  @Test
  void itHoldsTheJarForSparkSubmit() throws IOException {
    try (JarFile jar = new JarFile(unpacked.resolve("spark").toFile().listFiles()[0])) {
      assertThat(jar.stream().map(JarEntry::getName))
          .anyMatch(name -> name.startsWith("dev/spate/shaded/"));
    }
  }

  @Test
  void theBenchStartsItsChildren() {
    Path out = checkout.home.resolve("bench");
    spate(JAVA, "bench", "startup", "--quick", "--out", out.toString()).succeeded();

    assertThat(out.resolve("results.json")).content().contains("startup.views");
  }

  @Test
  void bashCompletesCommandsOptionsAndValues() {
    assertThat(completions("gen")).containsExactly("generate");
    assertThat(completions("topics de")).containsExactlyInAnyOrder("describe", "delete");
    assertThat(completions("generate --cou")).containsExactly("--count");
    assertThat(completions("sql --format c")).containsExactly("csv");
  }

  private List<String> completions(String typed) {
    String script =
        """
        set +eu
        source 'apps & tools/spate/completion/spate.bash'
        COMP_LINE='spate %s'
        COMP_WORDS=($COMP_LINE)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        [[ $(complete -p spate) =~ -F\\ ([^ ]+) ]] && "${BASH_REMATCH[1]}"
        printf '%%s\\n' "${COMPREPLY[@]}"
        """;
    return bash(script.formatted(typed)).lines().toList();
  }
}
