package dev.spate.learn.internal.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spate.generator.BadInputException;
import dev.spate.generator.TableReader;
import dev.spate.generator.internal.text.TextFile;
import dev.spate.learn.LearnerInput;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves a JSON Schema's references within its document and to files. It fetches nothing. */
final class SchemaRefs {
  static final List<String> KEYWORDS = List.of("$ref", "$dynamicRef", "$recursiveRef");

  private static final int MAX_FILE_BYTES = 16 << 20;
  private static final URI DOCUMENT = URI.create("spate://schema/document");

  private final Map<String, Object> byAddress = new HashMap<>();
  private final IdentityHashMap<Object, URI> bases = new IdentityHashMap<>();
  private final IdentityHashMap<Object, SchemaFolder> folders = new IdentityHashMap<>();
  private final Map<Path, Object> files = new HashMap<>();

  SchemaRefs(Object document, @Nullable LearnerInput input) {
    Path file = input == null ? null : input.file().orElse(null);
    if (input == null || file == null) {
      byAddress.put(DOCUMENT.toString(), document);
      index(document, DOCUMENT, SchemaFolder.NONE);
    } else {
      add(document, file.toAbsolutePath().normalize(), SchemaFolder.of(input));
    }
  }

  private void add(Object document, Path file, SchemaFolder folder) {
    files.put(file, document);
    URI address = DOCUMENT.resolve(file.toUri().getRawPath());
    byAddress.put(address.toString(), document);
    index(document, address, folder);
  }

  /** The schema in a file. Its path counts from the file that names it, whatever their ids say. */
  private Object load(Map<?, ?> schema, String address) {
    if (address.matches("(?s)([a-zA-Z][\\w+.-]*:|/).*")) {
      throw new BadInputException(
          "the $ref '%s' is outside the schema, and is not fetched; save that schema beside this one, and refer to its file"
              .formatted(address));
    }
    SchemaFolder folder = folders.getOrDefault(schema, SchemaFolder.NONE);
    Path file = folder.schema(decoded(address));
    if (!files.containsKey(file)) {
      Object document = TableReader.cell(TextFile.read(file, MAX_FILE_BYTES), file.toString());
      add(Objects.requireNonNullElse(document, false), file, folder.beside(file));
    }
    return requireNonNull(files.get(file));
  }

  private void index(@Nullable Object cell, URI outer, SchemaFolder folder) {
    if (cell instanceof List<?> list) {
      list.forEach(item -> index(item, outer, folder));
    } else if (cell instanceof Map<?, ?> schema) {
      URI base = outer;
      if (schema.get(schema.containsKey("$id") ? "$id" : "id") instanceof String id
          && !id.matches("(?s).*[^!-~].*")) {
        String address = id.replaceFirst("#.*", "");
        base = resolve(outer, address);
        byAddress.putIfAbsent(base + id.substring(address.length()).replaceFirst("#$", ""), schema);
      }
      for (String keyword : List.of("$anchor", "$dynamicAnchor")) {
        if (schema.get(keyword) instanceof String anchor) {
          byAddress.put(base + "#" + anchor, schema);
        }
      }
      bases.put(schema, base);
      folders.put(schema, folder);
      for (Object value : schema.values()) {
        index(value, base, folder);
      }
    }
  }

  private static URI resolve(URI base, String address) {
    try {
      return address.isEmpty() ? base : base.resolve(address);
    } catch (IllegalArgumentException e) {
      return DOCUMENT.resolve("unknown");
    }
  }

  /** What {@code reference}, found in {@code schema}, points to. */
  Object target(Map<?, ?> schema, String reference) {
    String address = reference.replaceFirst("(?s)#.*", "");
    String fragment = reference.substring(Math.min(reference.length(), address.length() + 1));
    String resource = resolve(bases.getOrDefault(schema, DOCUMENT), address).toString();
    Object found = byAddress.get(resource);
    if (found == null) {
      found = load(schema, address);
    }
    if (!fragment.startsWith("/")) {
      found = fragment.isEmpty() ? found : byAddress.get(bases.get(found) + "#" + fragment);
    } else {
      for (String step : fragment.substring(1).split("/", -1)) {
        found = child(found, step);
      }
    }
    if (found == null) {
      throw new BadInputException("the $ref '" + reference + "' points to nothing in the schema");
    }
    return found;
  }

  /** The schema, and those inside it that apply to the same value. */
  Set<Object> inPlace(Map<?, ?> schema) {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deque<Object> pending = new ArrayDeque<>(List.of(schema)); !pending.isEmpty(); ) {
      if (pending.pop() instanceof Map<?, ?> next && found.add(next)) {
        for (String keyword : List.of("$ref", "allOf", "anyOf", "oneOf", "if", "then", "else")) {
          Object value = next.get(keyword);
          if (value instanceof String reference) {
            pending.add(target(next, reference));
          } else if (value != null) {
            pending.addAll(value instanceof List ? JsonSchemaNodes.list(value) : List.of(value));
          }
        }
      }
    }
    return found;
  }

  private static String decoded(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  private static @Nullable Object child(@Nullable Object parent, String step) {
    String key = decoded(step).replace("~1", "/").replace("~0", "~");
    if (parent instanceof List<?> list && key.matches("\\d{1,9}")) {
      return Integer.parseInt(key) < list.size() ? list.get(Integer.parseInt(key)) : null;
    }
    return parent instanceof Map<?, ?> map ? map.get(key) : null;
  }
}
