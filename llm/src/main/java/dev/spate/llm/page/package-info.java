/** Finds and fetches web pages, and turns them into tables. */
@NullMarked
package dev.spate.llm.page;

import org.jspecify.annotations.NullMarked;
