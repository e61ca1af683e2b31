package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Starts spate from a class-data archive, as the real launcher does. */
final class ClassArchive {
  private ClassArchive() {}

  /**
   * Archives the classes that one run loads. Returns the command, without arguments, that uses it.
   */
  static List<String> launcher(Path folder, String... trainingArgs) {
    List<String> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (Files.isRegularFile(Path.of(entry))) {
        jars.add(entry);
      } else if (entry.endsWith("classes")) { // Java archives nothing from a directory.
        String jar = folder.resolve(jars.size() + ".jar").toString();
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "c0f", jar, "-C", entry, ".")).isZero();
        jars.add(jar);
      }
    }
    Path archive = folder.resolve("classes.jsa");
    Spate.run(
            new ProcessBuilder(command(jars, "-XX:ArchiveClassesAtExit=" + archive, trainingArgs)))
        .succeeded();
    assertThat(archive).exists();
    return command(jars, "-XX:SharedArchiveFile=" + archive);
  }

  private static List<String> command(List<String> jars, String option, String... args) {
    List<String> words = Spate.command(List.of(option, "-Xlog:disable"), args).command();
    words.set(words.indexOf("-cp") + 1, String.join(File.pathSeparator, jars));
    return words;
  }
}
