/**
 * Runs a plan on several threads, and merges their events in order. Not part of the library's API.
 */
@NullMarked
package dev.spate.generator.run;

import org.jspecify.annotations.NullMarked;
