/**
 * The load of a run: its cluster and topics, events on a schedule, and how late each was answered.
 */
@NullMarked
package dev.spate.bench.load;

import org.jspecify.annotations.NullMarked;
