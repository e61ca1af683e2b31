package dev.spate.generator;

import org.jspecify.annotations.Nullable;

/** A record header. It goes to Kafka as UTF-8. */
public record Header(String name, @Nullable String value) {}
