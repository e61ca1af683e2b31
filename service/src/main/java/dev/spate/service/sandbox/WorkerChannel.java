package dev.spate.service.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.commons.lang3.SerializationUtils;

/** Objects to and from the other end of a worker's pipes. Any thread sends, and one receives. */
record WorkerChannel(InputStream in, OutputStream out) {
  synchronized void send(Serializable message) {
    try {
      out.write(SerializationUtils.serialize(message));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Throws {@link UncheckedIOException} once the other end has gone. */
  @SuppressWarnings("BanSerializableRead") // Both ends are our own processes.
  Object receive() {
    try {
      return new ObjectInputStream(in).readObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
