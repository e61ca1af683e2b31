package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.spi.ToolProvider;

/**
 * A class-data archive for the tests' processes, like the launcher's. Making it takes one demo, and
 * the interop suite starts Spark often enough to win that back several times.
 */
final class ClassData {
  /** The JVM options that name the archive and its class path. */
  static final List<String> OPTIONS = train();

  private ClassData() {}

  private static List<String> train() {
    try {
      Path folder = Files.createTempDirectory("class-data");
      folder.toFile().deleteOnExit();
      String classPath = asJars(folder);
      Path archive = folder.resolve("spate.jsa");
      archive.toFile().deleteOnExit();
      List<String> recording = List.of("-XX:ArchiveClassesAtExit=" + archive, "-cp", classPath);
      Spate.run(Spate.java(recording, "demo", "--duration", "100ms")).succeeded();
      return List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:disable", "-cp", classPath);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Java archives no class that came from a directory. */
  private static String asJars(Path folder) throws IOException {
    StringJoiner jars = new StringJoiner(File.pathSeparator);
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (Files.isDirectory(Path.of(entry))) {
        Path jar = Files.createTempFile(folder, "classes", ".jar");
        jar.toFile().deleteOnExit();
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "cf", jar.toString(), "-C", entry, "."))
            .isZero();
        jars.add(jar.toString());
      } else {
        jars.add(entry);
      }
    }
    return jars.toString();
  }
}
