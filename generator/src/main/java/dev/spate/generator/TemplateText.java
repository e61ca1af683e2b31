package dev.spate.generator;

import dev.spate.generator.expression.Builtin;
import dev.spate.generator.plan.Definition;
import dev.spate.generator.plan.TableFiles;
import dev.spate.generator.yaml.Node;
import dev.spate.generator.yaml.Overrides;
import dev.spate.generator.yaml.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A template as it was given.
 *
 * @param name what errors call it
 * @param overrides paths and their YAML values, in the order in which they apply
 */
record TemplateText(String name, byte[] yaml, List<Setting> overrides, String topicPrefix)
    implements Serializable {
  record Setting(String path, String value) implements Serializable {}

  Definition read(TableFiles files, List<Builtin> functions) {
    try {
      Node root = YamlReader.read(name, new ByteArrayInputStream(yaml));
      for (Setting setting : overrides) {
        root = Overrides.set(root.mapping("a template"), setting.path(), setting.value());
      }
      return new Definition(root, files, functions, topicPrefix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
