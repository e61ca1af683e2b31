package dev.spate.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.awaitility.Awaitility.await;

import com.google.auto.service.AutoService;
import dev.spate.generator.BadInputException;
import dev.spate.generator.EventBatch;
import dev.spate.generator.Sink;
import dev.spate.generator.Template;
import dev.spate.generator.Topic;
import dev.spate.service.GenerateRequest.Limits;
import dev.spate.service.GenerateRequest.Source;
import dev.spate.service.sink.HttpOptions;
import dev.spate.service.sink.SinkProvider;
import dev.spate.service.sink.SinkRequest;
import dev.spate.service.sink.StorageSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class GenerateServiceTest {
  private static final List<String> RECEIVED = new CopyOnWriteArrayList<>();

  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final Job job = new Job((level, text) -> notices.add(level + " " + text));

  /** All that a new destination needs. */
  @AutoService(SinkProvider.class)
  public static final class Memory extends SinkProvider implements SinkProvider.Local {
    public Memory() {
      super(List.of("memory:LABEL", "ram:LABEL"), Option.APPEND);
    }

    @Override
    public Sink open(SinkRequest to, List<Topic> topics) {
      return new Sink() {
        @Override
        public void write(EventBatch batch, int from, int end) {
          for (int record = from; record < end; record++) {
            RECEIVED.add(to.address() + " " + batch.event(record).value());
          }
        }

        @Override
        public void idle() {}

        @Override
        public long delivered() {
          return RECEIVED.size();
        }

        @Override
        public void close() {}
      };
    }
  }

  @Test
  void aProviderIsFoundByItsScheme() {
    GenerateService.Result result = GenerateService.run(views(3, null, to("memory:a")), job);

    assertThat(result.summary().delivered()).isEqualTo(3);
    assertThat(job.progress()).isEqualTo(3);
    assertThat(RECEIVED)
        .isEqualTo(
            Template.example("views")
                .events()
                .limit(3)
                .map(event -> "memory:a " + event.value())
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"kafka://me:secret@localhost", "kafka:orders", "parquet:"})
  void aMalformedAddressListsTheProvidersAndShowsNoPassword(String address) {
    assertThatThrownBy(() -> to(address))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("kafka", "parquet:PATH", "iceberg:TABLE", "memory:LABEL")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aProviderRefusesTheOptionsThatItDoesNotName() {
    assertThatThrownBy(() -> to("memory:a", Map.of("spark.master", "local")))
        .hasMessageContainingAll("--master", "memory:a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"memory://me:se/c?ret@host/db", "memory://host/db?password=secret"})
  void noMessageShowsTheLoginInAnAddress(String address) {
    assertThat(to(address).describe()).isEqualTo("memory://host/db");
    assertThatThrownBy(() -> to(address, Map.of("spark.master", "local")))
        .hasMessageEndingWith("go to memory://host/db");
  }

  @Test
  void aProviderMayServeSeveralSchemes() {
    assertThat(SinkProvider.of("ram:a")).isInstanceOf(Memory.class);
  }

  @Test
  void appendAndOverwriteDoNotGoTogether() {
    assertThatThrownBy(() -> to("memory:a", Map.of(), true))
        .hasMessageContainingAll("--append", "--overwrite", "give one");
  }

  @Test
  void aCancelledDatasetKeepsTheOldFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("out:1.jsonl"), "old");
    job.cancel();

    GenerateService.Result result =
        GenerateService.run(views(1_000_000, null, to(file.toString())), job);

    assertThat(result.keptOldFile()).isTrue();
    assertThat(file).hasContent("old");
  }

  @Test
  void aLiveRunShowsProgressAndEndsWhenCancelled(@TempDir Path folder) {
    Path file = folder.resolve("live.jsonl");
    CompletableFuture<GenerateService.Result> running =
        CompletableFuture.supplyAsync(
            () -> GenerateService.run(views(1_000_000, "1e2", to(file.toString())), job));
    await().until(() -> job.progress() > 0);
    job.cancel();

    GenerateService.Result result = running.join();
    assertThat(result.summary().cutShort()).isTrue();
    assertThat(file).content().hasLineCount((int) result.summary().events());
    assertThat(notices).contains("INFO start: " + result.start());
  }

  @Test
  void aCountForTablesAloneGetsACommandThatNamesTheFile(@TempDir Path folder) {
    String yaml = "tables: {t: {rows: 1, topic: t, fields: {a: 1}}}";
    GenerateService.run(
        new GenerateRequest(
            new Source(new TemplateFile("t.yaml", yaml, null)),
            new Limits(0, 5L, null, null, false, null, null, null),
            to(folder.resolve("t.jsonl").toString()),
            ModelUse::none),
        job);

    assertThat(notices).anyMatch(notice -> notice.contains("--rows 5 > t.yaml'"));
  }

  private static SinkRequest to(String address) {
    return to(address, Map.of());
  }

  private static SinkRequest to(String address, Map<String, String> spark) {
    return to(address, spark, false);
  }

  private static SinkRequest to(String address, Map<String, String> spark, boolean append) {
    return new SinkRequest(
        SinkProvider.of(address),
        address,
        null,
        true,
        append,
        null,
        spark,
        StorageSettings.NONE,
        HttpOptions.NONE,
        List.of());
  }

  private static GenerateRequest views(long count, String rate, SinkRequest to) {
    return new GenerateRequest(
        new Source(new TemplateFile("views")),
        new Limits(0, count, null, null, false, rate, null, null),
        to,
        () -> fail("no model is needed"));
  }
}
