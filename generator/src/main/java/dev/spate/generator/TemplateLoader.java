package dev.spate.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.internal.classpath.ClassPathFunctions;
import dev.spate.generator.internal.expression.Builtin;
import dev.spate.generator.internal.plan.TableFiles;
import dev.spate.generator.internal.plan.TemplateDefinition;
import dev.spate.generator.internal.text.Suggestions;
import dev.spate.generator.internal.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and compiles a template. Any mistake in it is a {@link TemplateException}. */
public final class TemplateLoader {
  private final List<TemplateText.Setting> overrides = new ArrayList<>();
  private final List<Builtin> functions = new ArrayList<>();

  private String topicPrefix = "";
  private @Nullable SchemaLookup schemas;
  private Consumer<Path> fileCheck = file -> {};

  TemplateLoader() {}

  public TemplateLoader seed(long seed) {
    return set("seed", Long.toString(seed));
  }

  /** Replaces or adds a key, as in {@code set("tables.users.rows", "50")}. The value is YAML. */
  public TemplateLoader set(String path, String value) {
    overrides.add(new TemplateText.Setting(path, value));
    return this;
  }

  /** Puts {@code prefix} before the name of each topic. The events stay the same. */
  public TemplateLoader topicPrefix(String prefix) {
    topicPrefix = prefix;
    return this;
  }

  /** Writes each topic under the schemas that {@code lookup} has for it. */
  public TemplateLoader schemas(SchemaLookup lookup) {
    schemas = lookup;
    return this;
  }

  /**
   * Lets holes call {@code function} by {@code name}.
   *
   * @param resultType String, Long, Integer, Double, BigDecimal, Boolean, Instant or Duration
   */
  public <T> TemplateLoader function(
      String name, Class<T> resultType, TemplateFunction<? extends T> function) {
    functions.add(Builtin.own(name, resultType, function));
    return this;
  }

  /** Calls {@code check}, which may throw, before it opens a table or a schema that is named. */
  public TemplateLoader checkingFiles(Consumer<Path> check) {
    fileCheck = check;
    return this;
  }

  /** As {@link Template#load}. */
  public Template load(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a directory, not a template");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return compile(
          file.toString(), in.readNBytes(YamlReader.MAX_BYTES + 1), file.resolveSibling(""));
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file, e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  /** As {@link Template#parse}. */
  public Template parse(String yaml) {
    return compile("template", yaml.getBytes(UTF_8), Path.of(""));
  }

  /** Reads text as if it were saved in {@code file}, which need not exist. */
  public Template parse(String yaml, Path file) {
    return compile(file.toString(), yaml.getBytes(UTF_8), file.resolveSibling(""));
  }

  /**
   * Reads a template that someone else wrote, such as a model. It can name no file, and can call no
   * function from the class path.
   */
  public Template parseConfined(String yaml) {
    return compile(
        "template",
        yaml.getBytes(UTF_8),
        List.of(),
        file -> {
          throw new BadInputException("this template may not name a file");
        });
  }

  /** As {@link Template#example}. */
  public Template example(String name) {
    return compile(name + ".yaml", Examples.text(name).getBytes(UTF_8), Path.of(""));
  }

  /** A file, or else the bundled example of that name, as the command line takes a template. */
  public Template named(String name) {
    Path file = Path.of(name);
    if (Examples.names().contains(name) && !Files.isRegularFile(file)) {
      return example(name);
    }
    if (!Files.exists(file) && name.matches("\\w+")) {
      throw new BadInputException(
          Suggestions.unknown("there is no file or example", name, Examples.names()));
    }
    return load(file);
  }

  private Template compile(String name, byte[] yaml, Path directory) {
    return compile(
        name,
        yaml,
        ClassPathFunctions.all(),
        file -> {
          fileCheck.accept(directory.resolve(file));
          return directory.resolve(file);
        });
  }

  private Template compile(
      String name, byte[] yaml, List<Builtin> onClassPath, Function<String, Path> files) {
    List<Builtin> callable = new ArrayList<>(onClassPath);
    List<String> fromClassPath = callable.stream().map(Builtin::name).toList();
    callable.addAll(functions);
    TemplateText text =
        new TemplateText(
            name,
            yaml,
            List.copyOf(overrides),
            topicPrefix,
            fromClassPath,
            new RememberedSchemas(schemas));
    TemplateDefinition definition = text.read(new TableFiles(files), List.copyOf(callable));
    return new Template(text, definition, Template.Variation.NONE);
  }
}
