package dev.spate.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import dev.spate.learn.FieldChoices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest {
  @TempDir Path outside;
  private Path root;
  private Workspace workspace;

  @BeforeEach
  void fill() throws IOException {
    root = Files.createDirectories(outside.resolve("work/data")).getParent().toRealPath();
    for (String name :
        List.of(
            "secret.csv", "work/.env", "work/client.txt", "work/a.properties", "work/data/a.csv")) {
      Files.writeString(outside.resolve(name), "a\n1\n");
    }
    Map<String, String> links =
        Map.of(
            "out.csv",
            "../secret.csv",
            "env.csv",
            ".env",
            "in.csv",
            "data/a.csv",
            "nowhere.csv",
            "../new.csv",
            "data/up",
            "../..");
    for (Map.Entry<String, String> link : links.entrySet()) {
      Files.createSymbolicLink(root.resolve(link.getKey()), Path.of(link.getValue()));
    }
    workspace = new Workspace(root, List.of(root.resolve("client.txt")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../secret.csv",
        "../work2/a.csv",
        "new/../../secret.csv",
        "out.csv",
        "env.csv",
        "nowhere.csv",
        "data/up/secret.csv",
        "data/up/work/../secret.csv",
        ".git/a.json",
        "client.txt",
        "a.properties",
        "run.sh",
        "data",
        "../new/"
      })
  void refuses(String name) {
    assertThatThrownBy(() -> workspace.fileOrFolder(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("this server");
  }

  @ParameterizedTest
  @CsvSource({
    "in.csv, data/a.csv",
    "./data/../data/a.csv, data/a.csv",
    "new/B.YAML, new/B.YAML",
    "./new/, new"
  })
  void allows(String name, String real) {
    assertThat(workspace.fileOrFolder(name)).isEqualTo(root.resolve(real));
  }

  @Test
  void theRootOfTheDiskIsNoWorkspace() {
    assertThatThrownBy(() -> new Workspace(Path.of("/"), List.of()).file(root.resolve("in.csv")))
        .hasMessageContaining("started in /");
  }

  @Test
  void aSchemaCannotImportFromOutside() throws IOException {
    Files.writeString(
        outside.resolve("b.proto"), "syntax = \"proto3\"; message B { int32 n = 1; }");
    Path schema =
        Files.writeString(
            root.resolve("a.proto"),
            "syntax = \"proto3\"; package work; import \"b.proto\"; message A { B b = 1; }");
    LearnService.Request request =
        new LearnService.Request(
            schema.toString(),
            InputStream.nullInputStream(),
            null,
            null,
            null,
            null,
            FieldChoices.NONE,
            null);
    Job job = new Job((level, text) -> {});
    assertThat(LearnService.run(request, job).yaml()).contains("message B");
    assertThatThrownBy(() -> LearnService.run(request, workspace::file, job))
        .hasMessageContaining("outside the folder");
  }

  @Test
  void documentsAreListedAndNeverSavedOverAnUnknownChange() throws IOException {
    DocumentService documents = new DocumentService(workspace);
    assertThat(documents.save("t.yaml", "one", null)).isEqualTo("one");
    assertThat(documents.save("t.yaml", "mine", null)).isEqualTo("one");
    assertThat(documents.save("t.yaml", "two", "one")).isEqualTo("two");
    assertThat(documents.save("t.yaml", "mine", "one")).isEqualTo("two");
    assertThat(root.resolve("t.yaml")).hasContent("two");
    assertThat(documents.list()).containsExactly("in.csv", "t.yaml", "data/a.csv");
    assertThatThrownBy(() -> documents.save("in.csv", "", "a\n1\n"))
        .hasMessageContaining("no template");
  }
}
