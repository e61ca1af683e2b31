package dev.spate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spate.bench.database.PostgresServer;
import dev.spate.generator.Event;
import dev.spate.generator.Template;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A database of one test's own, and {@code spate generate} into it. */
record SeededDatabase(String address, Path folder) {
  /** Accounts that are opened, changed and closed, so that each key comes several times. */
  static final String ACCOUNTS =
      """
      flows:
        account:
          rate: 2000/s
          topic: accounts
          key: ${id}
          let: {id: "${index}", balance: 0}
          steps:
            change:
              set: {balance: "${balance + int(1, 9)}"}
              value: {id: "${id}", balance: "${balance}"}
              next:
                - {to: change, weight: 6, after: "${exponential(20ms)}"}
                - {to: close, weight: 2}
                - {to: end, weight: 2}
            close:
              value: null
      """;

  /** One server for all the tests in this JVM, which stops with it. Do not close it. */
  static PostgresServer postgres() {
    return Shared.POSTGRES;
  }

  private static final class Shared {
    static final PostgresServer POSTGRES = new PostgresServer("fsync=off");
  }

  /** The first events of {@link #ACCOUNTS}. */
  static Stream<Event> accountEvents(long count) {
    return Template.parse(ACCOUNTS).run().count(count).events();
  }

  /** The rows that those leave, by id. */
  static List<String> accountsAfter(long count) {
    Map<Long, String> rows = new TreeMap<>();
    accountEvents(count)
        .forEach(
            event ->
                rows.compute(
                    Long.valueOf(event.key()),
                    (id, old) ->
                        event.value() == null ? null : id + "|" + json(event).get("balance")));
    return List.copyOf(rows.values());
  }

  static JsonNode json(Event event) {
    try {
      return Json.MAPPER.readTree(event.value());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  /** The arguments for a template's text, or for the name of an example. */
  String[] arguments(String template, String... options) {
    try {
      String file =
          template.contains(":")
              ? Files.writeString(folder.resolve("t.yaml"), template).toString()
              : template;
      List<String> words = new ArrayList<>(List.of("generate", file, "--to", address));
      words.addAll(List.of(options));
      return words.toArray(String[]::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the command in this process. */
  Spate.Result generate(String template, String... options) {
    String[] args = arguments(template, options);
    StringWriter err = new StringWriter();
    int exit = Main.commandLine(args).setErr(new PrintWriter(err, true)).execute(args);
    return new Spate.Result(exit, "", err.toString());
  }

  /** The message of a run that must end with that exit code. */
  String failure(int exit, String template, String... options) {
    Spate.Result result = generate(template, options);
    assertThat(result.exit()).as(result.err()).isEqualTo(exit);
    return result.err();
  }

  /** The options that a run gave for resuming it. */
  static String[] resumeOptions(String err) {
    assertThat(err).contains("to resume: ");
    return err.substring(err.indexOf("to resume: ") + 11).strip().split(" ");
  }

  List<String> rows(String sql) {
    return PostgresServer.query(address, sql);
  }

  long count(String table) {
    return Long.parseLong(rows("SELECT count(*) FROM " + table).get(0));
  }
}
