/** Figures, and what is made of them: the table, results.json, the report and a comparison. */
@NullMarked
package dev.spate.bench.results;

import org.jspecify.annotations.NullMarked;
