/** A Schema Registry, and the frames that tie a record to a schema in it. */
@NullMarked
package dev.spate.kafka.registry;

import org.jspecify.annotations.NullMarked;
