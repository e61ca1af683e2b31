/** The entry point of the jar for spark-submit. */
@NullMarked
package dev.spate.spark;

import org.jspecify.annotations.NullMarked;
