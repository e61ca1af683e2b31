package dev.spate.analytics.generate;

import java.io.Serializable;
import org.apache.spark.util.Utils;

/** A value in Java's serial form. A user's session may use Kryo, which cannot make records. */
public final class Boxed<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  public Boxed(T value) {
    bytes = Utils.serialize(value);
  }

  public T get() {
    return Utils.deserialize(bytes, Boxed.class.getClassLoader());
  }
}
