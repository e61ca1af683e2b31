package dev.spate.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spate.generator.BadInputException;
import dev.spate.kafka.Topics;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestHeader;
import org.junit.jupiter.api.Test;

class FileTest extends Scene {
  @Test
  void anEditReachesRunningConsumersAndABadOneChangesNothing() {
    sourceOf(rated(5), rated(1));
    serveGood();
    var consumer = consumer();
    assertThat(placed(readAll(consumer, view))).containsExactly("0={\"r\":5}");

    write("topics:\n  $V: SELECT r + 10 AS s FROM $T WHERE r < 4\nhide: [$T]");
    awaitNotice("reloaded");
    send(rated(5), rated(1));
    assertThat(placed(readToEnd(consumer))).containsExactly("3={\"s\":11}");

    write("topics:\n  $W: SELECT * FROM $T\n  $V: SELECT nothing FROM $T");
    awaitNotice("views.yaml:3:3: view '" + view + "'");
    send(rated(2));
    assertThat(placed(readToEnd(consumer))).containsExactly("4={\"s\":12}");
    assertThat(consumer.listTopics()).containsKey(view).doesNotContainKeys(source, other);
  }

  @Test
  void hidingAndRemovingHoldForFetchesThatAreWaiting() throws Exception {
    sourceOf(rated(5));
    serve("topics:\n  $V: SELECT * FROM $T");
    RawClient ofView = closing(new RawClient(gateway));
    RawClient ofSource = closing(new RawClient(gateway));
    RequestHeader header =
        ofView.send(Requests.fetch(view, 1).setMinBytes(1).setMaxWaitMs(80_000), 12);
    ofSource.send(Requests.fetch(source, 1).setMinBytes(1).setMaxWaitMs(80_000), 12);

    write("topics: {}\nhide: [$T]");
    awaitNotice("reloaded");
    send(rated(5));

    assertThat(ofView.receive(header).errorCounts()).containsKey(Errors.UNKNOWN_TOPIC_OR_PARTITION);
    assertThat(ofSource.isDropped()).isTrue();
    assertThat(consumer().listTopics()).doesNotContainKeys(source, view);
  }

  @Test
  void aRunningViewKeepsItsSource() {
    sourceOf(rated(5));
    closing(Topics.open(cluster())).create(other, 1);
    serveGood();
    write("topics:\n  $V: SELECT * FROM $W");
    awaitNotice("needs a new name");
    assertThat(readAll(consumer(), view)).hasSize(1);
  }

  @Test
  void mistakesAreRefusedAtStartWithTheirPlaceAndCreateNothing() {
    sourceOf(rated(5));
    Topics topics = closing(Topics.open(cluster()));
    topics.create(other, 1);
    String sound = "topics:\n  $V: SELECT * FROM $T\n";
    Map.of(
            sound + "  $W: SELECT * FROM $T",
            ":3:3: .* a real topic has that name.*sql --to.*",
            sound + "  n: SELECT avg(r) FROM $T",
            ":3:3: .*an aggregate.*sql --to.*",
            sound + "  n: SELECT * FROM $Tx",
            ":3:3: .*no topic .*did you mean.*",
            sound + "  n: SELECT * FROM $V",
            ":3:3: .*is a view.*",
            sound + "  n: SELEC 1",
            ":3:3: .*Syntax error.*",
            sound + "  a b: SELECT * FROM $T",
            ":3:3: .*cannot name a topic.*",
            sound + "hide: [$Tx]",
            ":3:8: no topic .* to hide.*",
            sound + "hid: [$T]",
            ":3:1: .*did you mean 'hide'.*",
            sound + "schemas:\n  $T: r NUMBER",
            ":4:3: .*not a list of columns.*",
            "",
            ":1:1: .*is empty")
        .forEach(
            (yaml, message) ->
                assertThatThrownBy(() -> serve(yaml))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageMatching("(?s).*views.yaml" + message));
    assertThatThrownBy(() -> serve(sound + "skipBadRecords: [$T]"))
        .hasMessageContaining(":3:18: no view");
    assertThat(topics.exists(view)).isFalse();
  }
}
