package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.generator.Event;
import dev.spate.generator.Template;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the commands of the manual. A part of {@link CheckoutIT}. */
abstract class ManualChecks {
  private static final String SPRING_BOOT = "examples/spring-boot/README.md";
  private static final Set<String> RUN_WHOLE = Set.of("README.md", "docs/tutorial.md", SPRING_BOOT);

  /** What {@link ManualTest} parses and other tests run, with the servers that it needs. */
  private static final Pattern NEEDS_MORE =
      Pattern.compile(
          String.join(
              "|",
              "spate (ask|check|plot|import|prompt) |--direct|OPENAI_", // A model or the web.
              "--config |s3a://|AWS_|jdbc:|postgres://", // A secured cluster, S3 or a database.
              "--schema-registry|https?://|(-b|--bootstrap-server) (?!localhost:9092)",
              "verify views.yaml", // The example pipelines.
              "^spate sql *(#|$)|--watch|spate (studio|mcp)", // A terminal, a browser or an
              // assistant.
              "--master |spark-submit|pyspark|spark-sql",
              "spate bench|^mvn |scripts/(?!spate)|\\.ci/run|docker "));

  /** What a page takes its reader to have. */
  private static final Map<String, String> PREPARATIONS =
      Map.of(
          "docs/learn.md", "spate generate shop --only orders --count 500 --to orders.jsonl",
          "docs/sinks.md", "echo hello | spate produce src-topic",
          "docs/sql.md", "spate generate cdc --span 5m --to kafka");

  private final Checkout checkout;
  private final Newcomer newcomer;

  ManualChecks(Checkout checkout, Newcomer newcomer) {
    this.checkout = checkout;
    this.newcomer = newcomer;
  }

  @Test
  void theReadmeWorks() throws IOException {
    assertThat(newcomer.follow("README.md").err())
        .contains("Checked: all 14 averages equal those computed from the template.");
  }

  @Test
  void theTutorialPrintsWhatItShows() throws IOException {
    List<String> shown =
        Page.read("docs/tutorial.md").blocks().stream()
            .filter(block -> block.language().equals("text"))
            .flatMap(block -> block.text().lines())
            .toList();

    assertThat(newcomer.follow("docs/tutorial.md").lines()).containsSubsequence(shown);
  }

  @TestFactory
  Stream<DynamicTest> theOtherPagesWork() throws IOException {
    return DynamicTest.stream(
        Page.all().stream()
            .filter(page -> !RUN_WHOLE.contains(page.name()))
            .filter(page -> page.commands().stream().anyMatch(ManualChecks::canRun)),
        Page::name,
        page -> {
          String smaller =
              page.text().replaceAll("--count (\\d+[MB]|\\d{6,}|1e\\d+)", "--count 10k");
          newcomer
              .follow(
                  new Page(page.name(), smaller),
                  PREPARATIONS.getOrDefault(page.name(), ""),
                  ManualChecks::canRun)
              .succeeded();
        });
  }

  private static boolean canRun(String command) {
    return !command.startsWith("#") && !NEEDS_MORE.matcher(command).find();
  }

  @Test
  void theSpringBootExampleReadsBackWhatItSent() throws IOException {
    String linted = Page.read(SPRING_BOOT).text().replace("package -f", "package -Plint -f");
    Spate.Result run = newcomer.follow(new Page(SPRING_BOOT, linted), "", command -> true);

    List<Event> sent =
        Template.load(checkout.root.resolve("examples/spring-boot/src/main/resources/orders.yaml"))
            .events()
            .limit(1000)
            .toList();
    Map<String, Integer> orders = new TreeMap<>();
    Map<String, Integer> items = new TreeMap<>();
    for (Event event : sent) {
      JsonNode order = new ObjectMapper().readTree(event.value());
      orders.merge(order.get("channel").asText(), 1, Integer::sum);
      items.merge(order.get("channel").asText(), order.get("items").asInt(), Integer::sum);
    }
    assertThat(run.exit()).as(run.out() + run.err()).isZero();
    assertThat(run.out())
        .containsPattern("Order \\p{XDigit}{8}-[-\\p{XDigit}]{27} is in partition \\d at offset 0")
        .contains("Kafka acknowledged 1000 orders", "Reading shop_orders on local[2]")
        .contains(
            Stream.of("app", "store", "web")
                .map(name -> name + ": " + orders.get(name) + " orders of " + items.get(name) + " ")
                .toList());
    assertThat(Spate.run(checkout.spate("--version")).err()).as("no new build").isEmpty();
  }
}
