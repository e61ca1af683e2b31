/** Topics as Spark SQL tables: queries and their sinks. */
@NullMarked
package dev.spate.analytics;

import org.jspecify.annotations.NullMarked;
