package dev.spate.generator.expression;

import dev.spate.generator.random.Draws;
import dev.spate.generator.value.Column;
import dev.spate.generator.value.Columns;
import dev.spate.generator.value.Eval;
import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Site;
import dev.spate.generator.value.Type;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Node;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The place of a value in its event. Draws are keyed by this path and by their order within the
 * field, so adding a field never changes another.
 */
public final class Field {
  private final Site site;
  private final String prefix;
  private final long key;
  private int draws;

  private Field(Site site, String prefix, long key) {
    this.site = site;
    this.prefix = prefix;
    this.key = key;
  }

  /** The top of a table, stream, flow or step, which {@code owner} names in errors. */
  public static Field root(String owner, Node node) {
    return new Field(new Site(node.position(), owner), owner + ".", 0);
  }

  public Field child(String name, Node node) {
    return new Field(
        new Site(node.position(), prefix + name), prefix + name + ".", Draws.named(key, name));
  }

  public Site site() {
    return site;
  }

  /** The key of the field's next draw. */
  long nextKey(Scope scope) {
    return Draws.at(scope.key(), Draws.at(key, draws++));
  }

  /** The field's next draw: 64 random bits, as a whole number. */
  public Value nextDraw(Scope scope) {
    return Value.of(Type.INTEGER, new Draw(nextKey(scope), scope.seed().bits()));
  }

  private static final LongUnaryOperator OFFSET = Draws::offset;

  private record Draw(long key, int seedSlot) implements Eval {
    @Override
    public long eval(Frame frame) {
      return Draws.at(key, frame.slots[seedSlot]);
    }

    @Override
    public @Nullable Column column(Columns columns) {
      // In two steps, because the JIT vectorises no loop with three multiplications.
      return columns.of(
          columns.of(columns.slot(seedSlot), OFFSET), offset -> Draws.mix(key + offset));
    }
  }
}
