package dev.spate.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.OperatingSystemMXBean;
import dev.spate.bench.process.Processes;
import dev.spate.bench.results.Figure;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import net.datafaker.Faker;
import org.apache.kafka.common.utils.AppInfoParser;
import org.openjdk.jmh.util.Version;

/** results.json. Fields may be added to a format; any other change needs a new number. */
final class ResultsFile {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path path;
  private final ObjectNode root = JSON.createObjectNode();

  ResultsFile(Path path, List<Suite> suites, Size size, Instant started) {
    this.path = path;
    root.put("format", FORMAT).put("started", started.toString()).put("complete", false);
    ObjectNode settings = root.putObject("settings").put("size", lower(size));
    ArrayNode names = settings.putArray("suites");
    suites.forEach(suite -> names.add(suite.toString()));
    // Not the JVM's arguments, which may hold a password.
    settings.put("maxHeapBytes", Runtime.getRuntime().maxMemory());
    ArrayNode collectors = settings.putArray("garbageCollectors");
    ManagementFactory.getGarbageCollectorMXBeans().stream()
        .map(GarbageCollectorMXBean::getName)
        .forEach(collectors::add);
    root.putObject("versions")
        .put(
            "spate",
            Objects.toString(Bench.class.getPackage().getImplementationVersion(), "unpackaged"))
        .put("java", System.getProperty("java.vm.name") + " " + Runtime.version())
        .put("kafka", AppInfoParser.getVersion())
        .put("spark", org.apache.spark.package$.MODULE$.SPARK_VERSION())
        .put("datafaker", datafakerVersion())
        .put("jackson", JSON.version().toString())
        .put("jmh", Version.getPlainVersion());
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    root.putObject("hardware")
        .put("os", system.getName() + " " + system.getVersion())
        .put("architecture", system.getArch())
        .put("cores", system.getAvailableProcessors())
        .put("memoryBytes", system.getTotalMemorySize())
        .put("loadAtStart", system.getSystemLoadAverage());
  }

  /** Replaces the file whole, so that a run cut short leaves what it had. */
  void write(List<Figure> figures, boolean complete) throws IOException {
    root.put("complete", complete);
    ArrayNode rows = root.putArray("figures");
    figures.forEach(figure -> describe(figure, rows.addObject()));
    Path draft = path.resolveSibling(path.getFileName() + ".part");
    Files.writeString(draft, root.toPrettyString() + "\n");
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
  }

  private static void describe(Figure figure, ObjectNode row) {
    row.put("id", figure.id()).put("title", figure.title()).put("unit", lower(figure.unit()));
    putSamples(figure.samples(), row);
    Figure.Baseline baseline = figure.baseline();
    if (baseline != null) {
      putSamples(baseline.samples(), row.putObject("baseline").put("name", baseline.name()));
      row.put("ratio", figure.score());
    }
    Figure.Target target = figure.target();
    if (target != null) {
      row.putObject("target")
          .put("of", baseline == null ? "median" : "ratio")
          .put(target.atLeast() ? "atLeast" : "atMost", target.bound())
          .put("met", figure.meetsTarget());
    }
  }

  private static void putSamples(List<Double> samples, ObjectNode node) {
    node.put("median", Figure.median(samples));
    ArrayNode array = node.putArray("samples");
    samples.forEach(array::add);
  }

  /** Its manifest has none, so this is from the name of its jar. */
  private static String datafakerVersion() {
    return Processes.jarOf(Faker.class)
        .getFileName()
        .toString()
        .replaceAll("^datafaker-|\\.jar$", "");
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
