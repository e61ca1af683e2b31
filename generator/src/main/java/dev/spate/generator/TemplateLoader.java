package dev.spate.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.generator.expression.Builtin;
import dev.spate.generator.plan.Definition;
import dev.spate.generator.plan.TableFiles;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Overrides;
import dev.spate.generator.yaml.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads and compiles a template. Any mistake in it is a {@link TemplateException}. */
public final class TemplateLoader {
  private final List<UnaryOperator<Node>> overrides = new ArrayList<>();
  private final List<Builtin> functions = new ArrayList<>();

  private String topicPrefix = "";

  TemplateLoader() {}

  public TemplateLoader seed(long seed) {
    return set("seed", Long.toString(seed));
  }

  /** Replaces or adds a key, as in {@code set("tables.users.rows", "50")}. The value is YAML. */
  public TemplateLoader set(String path, String value) {
    overrides.add(root -> Overrides.set(root.mapping("a template"), path, value));
    return this;
  }

  /** Puts {@code prefix} before the name of each topic. The events stay the same. */
  public TemplateLoader topicPrefix(String prefix) {
    topicPrefix = prefix;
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

  /** As {@link Template#load}. */
  public Template load(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a directory, not a template");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return compile(YamlReader.read(file.toString(), in), file.resolveSibling(""));
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file, e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  /** As {@link Template#parse}. */
  public Template parse(String yaml) {
    return parse("template", yaml);
  }

  /** As {@link Template#example}. */
  public Template example(String name) {
    return parse(name + ".yaml", Examples.text(name));
  }

  private Template parse(String name, String yaml) {
    try {
      return compile(
          YamlReader.read(name, new ByteArrayInputStream(yaml.getBytes(UTF_8))), Path.of(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Template compile(Node written, Path directory) {
    Node root = written;
    for (UnaryOperator<Node> override : overrides) {
      root = override.apply(root);
    }
    return new Template(
        new Definition(root, new TableFiles(directory), List.copyOf(functions), topicPrefix));
  }
}
