package dev.spate.analytics.generate;

import dev.spate.generator.Parcel;
import dev.spate.generator.Template;
import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** How a task gets at a template. Its text and files travel once to each executor. */
record Shipment(String digest, Broadcast<Boxed<Parcel>> parcel) implements Serializable {
  static Shipment of(Template template, JavaSparkContext spark) {
    Parcel parcel = template.parcel();
    return new Shipment(parcel.digest(), spark.broadcast(new Boxed<>(parcel)));
  }

  Workshop workshop() {
    return Workshop.of(digest, () -> parcel.value().get());
  }
}
