package com.example.orders;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code orders.*} lines of application.properties. */
@ConfigurationProperties("orders")
record Settings(
    String topic,
    long count,
    @DefaultValue Map<String, String> kafka,
    @DefaultValue Map<String, String> spark) {}
