package dev.spate.learn.internal.schemas;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.spate.generator.BadInputException;
import dev.spate.generator.SchemaText;
import dev.spate.generator.internal.format.protobuf.ProtoImports;
import dev.spate.generator.internal.format.protobuf.ProtoMessage;
import dev.spate.generator.internal.format.protobuf.ProtoTypes;
import dev.spate.generator.internal.text.Address;
import dev.spate.generator.internal.text.TextFile;
import dev.spate.learn.Learner;
import dev.spate.learn.LearnerInput;
import dev.spate.learn.draft.Draft;
import dev.spate.learn.draft.Node;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Learns from a {@code .proto} file, whose name may end in {@code #Message}. */
@AutoService(Learner.class)
public final class ProtobufSchemaLearner implements Learner {
  private static final Pattern NAMED = Pattern.compile("(?is)(.*\\.proto)(?:#([\\w.]*))?");
  private static final Pattern VALIDATION = Pattern.compile("\\((buf\\.)?validate\\.");
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^\\uFEFF?(syntax *= *[\"']proto[23][\"'] *;|message \\w+ *\\{)");

  @Override
  public String name() {
    return "protobuf-schema";
  }

  @Override
  public boolean recognisesSource(String source) {
    return NAMED.matcher(source).matches();
  }

  @Override
  public boolean recognisesText(String start) {
    return start.matches("(?s)[\\s\\uFEFF]*(//|/\\*|syntax|package|import|option|message).*")
        && DECLARATION.matcher(start).find();
  }

  @Override
  public Draft learn(String stream, LearnerInput input) {
    Matcher named = NAMED.matcher(input.source());
    if (!named.matches()) {
      return draft(
          stream, "schema.proto", input.text(SchemaFolder.MAX_BYTES), "", SchemaFolder.of(input));
    }
    Path file = Address.localPath(named.group(1));
    String text = TextFile.read(file, SchemaFolder.MAX_BYTES);
    String path = file.toAbsolutePath().normalize().toString();
    String root = ProtoImports.root(path, text);
    String message = Objects.requireNonNullElse(named.group(2), "");
    return draft(
        stream,
        path.substring(root.length()),
        text,
        message,
        SchemaFolder.at(Path.of(root), input));
  }

  static Draft draft(
      String stream, String name, String text, String messageName, SchemaFolder folder) {
    SchemaText schema =
        ProtoImports.resolve(
            name, text, file -> TextFile.read(folder.schema(file), SchemaFolder.MAX_BYTES));
    ProtoTypes types = new ProtoTypes(schema);
    ProtoMessage message = types.message(messageName);
    Draft draft =
        deepest(stream, types, message)
            .withSetting("format", "protobuf")
            .withSetting("schema", HeldSchema.protobuf(schema, message));
    if (messageName.isEmpty()
        && types.own().stream().anyMatch(other -> other.indexes().get(0) > 0)) {
      draft =
          draft.withNote(
              "This is the file's first message. To choose another, learn from FILE.proto#Message.");
    }
    if (VALIDATION.matcher(text).find()) {
      draft = draft.withNote("Not followed: the validation rules in the options of fields.");
    }
    return SchemaDraft.checked(draft);
  }

  /** Messages that hold each other multiply, so they are nested only as deep as stays readable. */
  private static Draft deepest(String stream, ProtoTypes types, ProtoMessage message) {
    String heading = "Learned from the Protobuf message %s, so every frequency is a guess.";
    Draft best = null;
    for (int depth = 1; depth <= Learner.MAX_DEPTH; depth++) {
      SchemaDraft draft = new SchemaDraft();
      ProtoNodes nodes = new ProtoNodes(types, draft, depth);
      try {
        Node value = nodes.message(message, SchemaSlot.root(stream));
        if (best != null && nodes.fieldCount() > ProtoNodes.READABLE_FIELDS) {
          break;
        }
        best = draft.finish(stream, heading.formatted(message.name()), value);
      } catch (UnsatisfiableException e) {
        throw new BadInputException("cannot make events " + e.getMessage(), e);
      }
    }
    return requireNonNull(best);
  }
}
