package dev.spate.bench;

import dev.spate.broker.Broker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A broker that prints its address, and ends with its input so that it never outlives a run. */
final class BrokerProcess {
  private BrokerProcess() {}

  public static void main(String[] arguments) throws IOException {
    try (Broker broker =
        Broker.builder()
            .directory(Path.of(arguments[0]))
            .set("log.segment.delete.delay.ms", "1000")
            .start()) {
      System.out.println(broker.address());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
