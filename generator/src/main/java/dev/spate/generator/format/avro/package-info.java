/** Avro. Its library only parses schemas and encodes their defaults. */
@NullMarked
package dev.spate.generator.format.avro;

import org.jspecify.annotations.NullMarked;
