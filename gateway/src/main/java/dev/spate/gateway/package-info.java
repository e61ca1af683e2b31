/** A proxy for the Kafka protocol that serves SQL views as topics. */
@NullMarked
package dev.spate.gateway;

import org.jspecify.annotations.NullMarked;
