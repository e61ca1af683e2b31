/** Results that go to a topic, to Parquet or to Iceberg, and the checkpoints that resume them. */
@NullMarked
package dev.spate.analytics.sink;

import org.jspecify.annotations.NullMarked;
