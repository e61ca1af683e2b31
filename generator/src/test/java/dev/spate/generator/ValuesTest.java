package dev.spate.generator;

import static dev.spate.generator.Fixtures.JSON;
import static dev.spate.generator.Fixtures.json;
import static dev.spate.generator.Fixtures.parse;
import static dev.spate.generator.Fixtures.stream;
import static dev.spate.generator.Fixtures.values;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How maps, lists, scalars, tables, keys and headers are written. */
class ValuesTest {
  private static String first(String keys) {
    return Template.parse(stream(keys)).event(0).value();
  }

  @Test
  void plainScalarsStayAsTyped() {
    assertThat(
            first(
                "value: [NO, on, 007, '1:30', 1:30, 1.10, 1e3, -0, 12345678901234567890123, True, ~, null, true, '5', '', $$x]"))
        .isEqualTo(
            "[\"NO\",\"on\",\"007\",\"1:30\",\"1:30\",1.10,1e3,-0,12345678901234567890123,\"True\",\"~\",null,true,\"5\",\"\",\"$$x\"]");
    assertThat(first("let:\n  n: [1.10, 1e3]\nvalue:\n  a: ${n}\n  b: $${n}\n  c: ${size(n)}"))
        .isEqualTo("{\"a\":[1.10,1e3],\"b\":\"${n}\",\"c\":2}");
  }

  @Test
  void namesResolveToTheContextThenLetsThenFieldsAbove() {
    assertThat(
            first(
                """
            let:
              a: let
            value:
              index: 9
              a: field
              http.method: GET
              nested:
                seen: ${index} ${a} ${`http.method`}
              again: ${nested.seen}
            """))
        .endsWith("\"nested\":{\"seen\":\"0 let GET\"},\"again\":\"0 let GET\"}");
  }

  @Test
  void absentFieldsAndItemsLeaveValidJson() {
    assertThat(
            first(
                """
            value:
              a: ${optional(0, 1)}
              b:
                c: ${optional(0, 1)}
              d:
                - ${optional(0, 1)}
                - ${maybe(0, 1)}
              e: ${b}
              f: ${size(d)}
              g: ${a}
            """))
        .isEqualTo("{\"b\":{},\"d\":[null],\"e\":{},\"f\":1}");
  }

  @Test
  void aChoiceMayHoldMapsOfDifferentShapes() {
    Template template =
        Template.parse(
            stream(
                """
            let:
              card: {kind: card, digits: 4}
              cash: {kind: cash, change: 0.50}
              paid: ${if(index == 0, card, cash)}
            value:
              paid: ${paid}
              digits: ${paid.digits ?? 0}
            """));

    assertThat(values(template, 2))
        .containsExactly(
            "{\"paid\":{\"kind\":\"card\",\"digits\":4},\"digits\":4}",
            "{\"paid\":{\"kind\":\"cash\",\"change\":0.50},\"digits\":0}");
  }

  @Test
  void everyItemOfNestedListsHasItsOwnDraws() {
    JsonNode lists = parse(first("value:\n  repeat: 5\n  of:\n    repeat: 5\n    of: ${uuid()}"));
    Set<String> ids = new HashSet<>();
    lists.forEach(list -> list.forEach(id -> ids.add(id.asText())));

    assertThat(ids).hasSize(25);
  }

  @Test
  void aSumIsThatOfTheItemsWritten() {
    Template template =
        Template.parse(
            stream(
                """
            value:
              items:
                repeat: ${int(0, 4)}
                let:
                  cents: ${int(1, 9999)}
                of:
                  position: ${item}
                  cents: ${cents}
                  price: ${cents * 0.01}
              total: ${sum(items.price)}
              size: ${size(items)}
            """));
    for (JsonNode order : json(template, 500)) {
      long cents =
          order.get("items").findValues("cents").stream().mapToLong(JsonNode::asLong).sum();
      assertThat(order.get("total").decimalValue())
          .isEqualByComparingTo(BigDecimal.valueOf(cents, 2));
      assertThat(order.get("items").findValues("position").stream().map(JsonNode::asInt))
          .containsExactlyElementsOf(
              IntStream.range(0, order.get("size").asInt()).boxed().toList());
    }
  }

  @Test
  void anyTextComesBackFromAJsonParser(@TempDir Path directory) throws IOException {
    Random random = new Random(1);
    int[] alphabet = "a\"\\/\n\r\t\0\u001f\u007f${}é中😀\u2028'".codePoints().toArray();
    List<String> texts = new ArrayList<>();
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      int[] codePoints =
          random.ints(random.nextInt(40), 0, alphabet.length).map(pick -> alphabet[pick]).toArray();
      texts.add(new String(codePoints, 0, codePoints.length));
      rows.append(JSON.writeValueAsString(Map.of("t", texts.get(i)))).append('\n');
    }
    Files.writeString(directory.resolve("t.jsonl"), rows);
    Path file =
        Files.writeString(
            directory.resolve("t.yaml"),
            "tables: {t: {file: t.jsonl}}\n"
                + stream(
                    """
                    let:
                      text: ${row(t, index).t}
                    value:
                      "\\"\\n😀": ${row(t, index).t}
                      named: ${text}
                      joined: <${text}>
                      mixed: ${concat(if(index < 0, 1, text))}
                    """));

    List<JsonNode> events = json(Template.load(file), texts.size());

    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      assertThat(events.get(i))
          .isEqualTo(
              JSON.valueToTree(
                  Map.of(
                      "\"\n😀", text, "named", text, "joined", "<" + text + ">", "mixed", text)));
    }
  }

  @Test
  void keysHeadersAndTimestampsGoOutAsTheirTypesSay() {
    Event event =
        Template.parse(
                stream(
                    """
                topic: t.1
                key: ${name}
                timestamp: ${time + 1s}
                headers:
                  trace: t-${index}
                  none: null
                  gone: ${optional(0, 1)}
                  map: {a: é}
                value:
                  name: say "hi"
                """))
            .event(0);

    Instant start = Instant.parse("2025-01-01T00:00:00Z");
    assertThat(event)
        .isEqualTo(
            new Event(
                "t.1",
                start,
                start.plusSeconds(1),
                "say \"hi\"",
                List.of(
                    new Header("trace", "t-0"),
                    new Header("none", null),
                    new Header("map", "{\"a\":\"é\"}")),
                "{\"name\":\"say \\\"hi\\\"\"}"));
    assertThat(Template.parse(stream("key: {id: 1}\nvalue: GET \"/\"")).event(0))
        .extracting(Event::key, Event::value, Event::timestamp)
        .containsExactly("{\"id\":1}", "GET \"/\"", null);
    assertThat(Template.parse(stream("key: a\nkeyFormat: json\nvalue: ${maybe(0, 'x')}")).event(0))
        .extracting(Event::key, Event::value)
        .containsExactly("\"a\"", null);
  }

  @Test
  void aFileKeepsItsSpellingsAndTakesMoreColumns(@TempDir Path directory) throws IOException {
    Files.writeString(
        directory.resolve("p.csv"), "zip,price,id\n01234,19.90,1\n99999,4,12345678901234567890\n");
    Path file =
        Files.writeString(
            directory.resolve("t.yaml"),
            "tables:\n  p:\n    file: p.csv\n    fields:\n      twice: ${2 * price}\n"
                + stream("value: ${row(p, index)}"));

    assertThat(values(Template.load(file), 2))
        .containsExactly(
            "{\"zip\":\"01234\",\"price\":19.90,\"id\":1,\"twice\":39.80}",
            "{\"zip\":\"99999\",\"price\":4,\"id\":12345678901234567890,\"twice\":8}");
  }

  @Test
  void aRowOfABillionIsTheSameWheneverItIsPicked() {
    Template template =
        Template.parse(
            "tables:\n  u:\n    rows: 1000000000\n    fields:\n      id: ${index}\n      token: ${uuid()}\n"
                + stream(
                    "let:\n  user: ${pick(u, zipf(1.1))}\nvalue:\n  - ${user.token}\n  - ${row(u, user.id).token}"));

    List<JsonNode> pairs = json(template, 500);

    assertThat(pairs).allMatch(pair -> pair.get(0).equals(pair.get(1)));
    assertThat(new HashSet<>(pairs).size()).isBetween(200, 450);
  }

  @Test
  void anchorsAndMergesRepeatAPart() {
    assertThat(first("value:\n  a: &base {x: 1, y: 2}\n  b:\n    <<: *base\n    y: 3"))
        .isEqualTo("{\"a\":{\"x\":1,\"y\":2},\"b\":{\"x\":1,\"y\":3}}");
  }

  @Test
  void overridesReachAnyKey() {
    Template template =
        Template.loader()
            .set("streams.s.value.a.b", "${index + 7}")
            .set("streams.s.value.list.1", "{x: NO}")
            .set("streams.s.value.more.new", "1")
            .set("start", "2030-01-01")
            .parse(stream("value:\n  a.b: 0\n  list: [1, 2]"));

    assertThat(template.event(0).value())
        .isEqualTo("{\"a.b\":7,\"list\":[1,{\"x\":\"NO\"}],\"more\":{\"new\":1}}");
    assertThat(template.start()).isEqualTo("2030-01-01T00:00:00Z");
  }

  @Test
  void aTemplateAsWindowsSavesItIsTheSame(@TempDir Path directory) throws IOException {
    String windows = "\uFEFF" + Examples.text("shop").replace("\n", "\r\n");
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Path file = Files.writeString(directory.resolve("shop.yaml"), windows, charset);
      assertThat(Template.load(file).event(500)).isEqualTo(Template.example("shop").event(500));
    }
  }
}
