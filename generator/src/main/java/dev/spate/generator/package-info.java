/** Templates, expressions, the schedule, encoders, file sinks and learn. */
@NullMarked
package dev.spate.generator;

import org.jspecify.annotations.NullMarked;
