package dev.spate.jdbc.write;

import dev.spate.generator.BadInputException;
import java.nio.ByteBuffer;
import org.postgresql.core.Oid;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/**
 * A {@code text[]} parameter whose items are in PostgreSQL's binary form already: a length, which
 * is -1 for null, and then UTF-8. With an array of strings, the server sat idle while the driver
 * encoded them (spate bench database).
 */
@SuppressWarnings("serial") // The driver copies its bytes, and never serialises it.
final class TextArray extends PGobject implements PGBinaryObject {
  private static final int HEADER_BYTES = 20;

  private final int size;
  private final ByteBuffer items;

  TextArray(int size, byte[] items, int from, int length) {
    this.size = size;
    this.items = ByteBuffer.wrap(items, from, length);
    setType("_text");
  }

  @Override
  public boolean isNull() {
    return false;
  }

  @Override
  public int lengthInBytes() {
    return HEADER_BYTES + items.remaining();
  }

  /** The header says: one dimension, perhaps with nulls, of text, of this size, from 1. */
  @Override
  public void toBytes(byte[] bytes, int offset) {
    ByteBuffer out = ByteBuffer.wrap(bytes, offset, lengthInBytes());
    out.putInt(1).putInt(1).putInt(Oid.TEXT).putInt(size).putInt(1).put(items.duplicate());
  }

  @Override
  public String getValue() {
    throw new BadInputException(
        "spate needs the driver's binary transfer; take the parameter that turns it off out of the address");
  }

  @Override
  public void setByteValue(byte[] value, int offset) {
    throw new UnsupportedOperationException("only ever sent");
  }
}
