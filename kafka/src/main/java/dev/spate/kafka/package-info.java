/** Connection settings, topics, the sink, produce and consume. */
@NullMarked
package dev.spate.kafka;

import org.jspecify.annotations.NullMarked;
