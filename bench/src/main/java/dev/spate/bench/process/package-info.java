/** The programs that a run starts, times and ends. */
@NullMarked
package dev.spate.bench.process;

import org.jspecify.annotations.NullMarked;
