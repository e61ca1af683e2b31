/** Protobuf. Wire's parser reads the schemas. */
@NullMarked
package dev.spate.generator.format.protobuf;

import org.jspecify.annotations.NullMarked;
