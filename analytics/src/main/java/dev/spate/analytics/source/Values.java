package dev.spate.analytics.source;

import dev.spate.analytics.json.RecordDecoder;
import dev.spate.analytics.json.Shape;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A record's bytes are a slice of what was fetched, and are read where they lie. */
final class Values {
  private Values() {}

  static void decode(ByteBuffer value, RecordDecoder decoder, int row) {
    decoder.decode(value.array(), value.arrayOffset() + value.position(), value.remaining(), row);
  }

  static void observe(ByteBuffer value, Shape shape) {
    shape.observe(value.array(), value.arrayOffset() + value.position(), value.remaining());
  }

  static byte @Nullable [] copy(@Nullable ByteBuffer bytes) {
    if (bytes == null) {
      return null;
    }
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(bytes.position(), copy);
    return copy;
  }
}
