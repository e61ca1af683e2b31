package dev.spate.generator.internal.plan;

import dev.spate.generator.FieldAppender;
import dev.spate.generator.internal.text.Bytes;
import dev.spate.generator.internal.value.ContainerValues;
import dev.spate.generator.internal.value.Eval;
import dev.spate.generator.internal.value.Frame;
import dev.spate.generator.internal.value.Kind;
import dev.spate.generator.internal.value.MemberAccess;
import dev.spate.generator.internal.value.SpecializedCode;
import dev.spate.generator.internal.value.Type;
import dev.spate.generator.internal.value.Value;
import dev.spate.generator.internal.value.ValueEncoder;
import dev.spate.generator.internal.value.ValueEncoders;
import java.util.List;

/**
 * Writes the same record as an emitter whose value is a JSON map, and notes where each top-level
 * field lies. Before the record's headers it writes a word for each field: the offset of its JSON
 * in the high half, and its end in the low half. The two are equal for an absent field.
 *
 * @param others writes the key and the headers
 */
public record FieldMarker(
    List<String> names, Eval map, byte[][] labels, ValueEncoder[] encoders, Emitter.Parts others)
    implements Emitter.Parts {
  /** The emitter with its fields marked, or as it is if its values are not JSON maps. */
  public static Emitter marking(Emitter emitter) {
    Value value = emitter.typed().whole();
    while (value.kind() == Kind.ROW && !value.type().rows().whole().type().nullable()) {
      value = MemberAccess.content(value);
    }
    if (!emitter.isJson()
        || value.kind() != Kind.MAP
        || !(emitter.parts().original() instanceof Emitter.All all)) {
      return emitter;
    }
    List<Type.Part> fields = value.type().parts();
    byte[][] labels =
        fields.stream().map(field -> ContainerValues.label(field.name())).toArray(byte[][]::new);
    ValueEncoder[] encoders =
        fields.stream().map(field -> ValueEncoders.json(field.type())).toArray(ValueEncoder[]::new);
    Emitter.Parts others = new Emitter.All((frame, out) -> 0, all.key(), all.headerParts());
    Emitter.Parts parts =
        new FieldMarker(value.type().fieldNames(), value.eval(), labels, encoders, others);
    return new Emitter(
        emitter.source(),
        emitter.topic(),
        true,
        emitter.headerNames(),
        new SpecializedCode<>(parts, Emitter.Parts.class),
        emitter.timestamp(),
        emitter.typed());
  }

  @Override
  public int write(Frame frame, Bytes values, Bytes keys, Bytes headers) {
    long cells = map.eval(frame);
    if (Eval.isNull(cells)) {
      return Emitter.NO_VALUE | others.write(frame, values, keys, headers);
    }
    int start = values.size();
    for (int i = 0; i < encoders.length; i++) {
      long field = frame.cell(cells + i);
      if (field != Eval.ABSENT) {
        values.append(labels[i]);
      }
      long from = values.size();
      encoders[i].encode(field, frame, values);
      headers.appendWord(from << 32 | values.size(), 8);
    }
    ContainerValues.close(values, start, '{', '}');
    return others.write(frame, values, keys, headers);
  }

  /** Gives each field of the record whose marks begin at {@code start}. */
  public void appendFields(Bytes values, Bytes marks, int start, FieldAppender out) {
    for (int i = 0; i < names.size(); i++) {
      long range = marks.wordAt(start + 8 * i);
      int from = (int) (range >>> 32);
      if (from < (int) range) {
        out.append(names.get(i), values.array(), from, (int) range - from);
      }
    }
  }
}
