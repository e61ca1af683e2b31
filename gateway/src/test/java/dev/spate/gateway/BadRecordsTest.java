package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** No record goes missing from a view unless its file says so. */
@SuppressWarnings("FutureReturnValueIgnored") // What was sent is read back.
class BadRecordsTest extends Scene {
  private static final String GOOD = "topics:\n  $V: SELECT * FROM $T WHERE r >= 4\n";

  @Test
  void aFractionAfterWholeNumbersIsDelivered() {
    sourceOf(rated(5), rated(4));
    serve(GOOD + "  $W: SELECT r * 2 AS twice FROM $T");
    send("{\"r\":4.5}", "{\"r\":3.5}", rated(4));

    assertThat(placed(readAll(consumer(), view)))
        .containsExactly("0={\"r\":5}", "1={\"r\":4}", "2={\"r\":4.5}", "4={\"r\":4}");
    assertThat(placed(readAll(consumer(), other)))
        .endsWith("2={\"twice\":9.0}", "3={\"twice\":7.0}", "4={\"twice\":8}");
    assertThat(notices).isEmpty();
  }

  @Test
  void aBadRecordStopsReadersUntilTheFileSaysToSkipIt() {
    sourceOf(rated(5), rated(1), "{\"r\":5", "{\"r\":\"five\"}", rated(4));
    String file = GOOD + "schemas:\n  $T: r INT\n";
    serve(file);
    assertThat(offsets(readUntilStopped(2))).containsExactly(0L);
    assertThat(notices)
        .singleElement()
        .asString()
        .contains("stops its readers", "offset 2", "not a JSON object", "skipBadRecords");

    write(file + "skipBadRecords: [$V]");
    awaitNotice("reloaded");
    notices.clear();
    assertThat(offsets(readAll(consumer(), view))).containsExactly(0L, 4L);
    assertThat(offsets(readAll(consumer(), view))).containsExactly(0L, 4L);
    assertThat(gateway.leftOut()).isEqualTo(Map.of(view, 2L));
    assertThat(notices)
        .satisfiesExactly(
            line -> assertThat(line).contains(view, "partition 0, offset 2", "not a JSON object"),
            line -> assertThat(line).contains("offset 3", "field 'r' holds \"five\""));
  }

  @Test
  void aBadRecordThatWasAbortedStopsNoReaderOfCommittedOnes() {
    createSource(1, Map.of());
    var producer = producer(cluster().address(), "transactional.id", source);
    producer.initTransactions();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(source, "{\"r\":"));
    producer.flush();
    producer.abortTransaction();
    producer.beginTransaction();
    producer.send(new ProducerRecord<>(source, rated(5)));
    producer.commitTransaction();
    serve(GOOD + "schemas:\n  $T: r INT");

    assertThat(offsets(readAll(consumer("isolation.level", "read_committed"), view)))
        .containsExactly(2L);
  }

  @Test
  void aViewThatDoesNotSuitTheFirstRecordsFailsItsReaders() {
    createSource(1, Map.of());
    serve(GOOD);
    send("{\"rating\":5}");

    assertThat(readUntilStopped(0)).isEmpty();
    awaitNotice("`r`");
  }
}
