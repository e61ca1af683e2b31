/** Writes results as a table, CSV or JSON Lines. */
@NullMarked
package dev.spate.analytics.print;

import org.jspecify.annotations.NullMarked;
