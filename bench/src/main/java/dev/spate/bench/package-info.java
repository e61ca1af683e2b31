/** JMH and end-to-end benchmarks beside their baselines. */
@NullMarked
package dev.spate.bench;

import org.jspecify.annotations.NullMarked;
