package dev.spate.cli;

import dev.spate.service.GenerateRequest;
import dev.spate.service.TemplateFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which events to make, and how fast. */
final class EventOptions {
  @Parameters(
      paramLabel = "FILE",
      description = "A template, a prompt (.md), or the name of a bundled example.")
  private String file = "";

  @Option(
      names = "--count",
      paramLabel = "N",
      converter = CountConverter.class,
      description = "Events to make, of all streams together (default: 10; in verify, 10k).")
  private @Nullable Long count;

  @Option(names = "--span", paramLabel = "DURATION", description = "Event time to cover, as in 7d.")
  private @Nullable Duration span;

  @Option(
      names = "--skip",
      paramLabel = "K",
      converter = CountConverter.class,
      description = "Leave out the first K events.")
  private long skip;

  @Option(names = "--seed", paramLabel = "N", description = "In place of the template's seed.")
  private @Nullable Long seed;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "STREAM",
      description = "Send only these streams, flows, tables or topics.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Override a key, as in tables.users.rows=50.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  @Option(names = "--live", description = "Start now, and send each event when it is due.")
  private boolean live;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Scale the rates to N a second in all. Implies --live.")
  private @Nullable String rate;

  @Option(
      names = "--duration",
      paramLabel = "DURATION",
      description = "Stop after this long by the clock.")
  private @Nullable Duration duration;

  @Option(
      names = "--start",
      paramLabel = "TIME",
      description = "The first event's time: 2025-06-01T00:00:00Z, now, or -1h from now.")
  private @Nullable String start;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that compute events (default: every core).")
  private @Nullable Integer threads;

  GenerateRequest.Source source() {
    return new GenerateRequest.Source(new TemplateFile(file), seed, overrides, only);
  }

  GenerateRequest.Limits limits() {
    return new GenerateRequest.Limits(skip, count, span, duration, live, rate, start, threads);
  }
}
