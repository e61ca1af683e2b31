/** A language model behind an OpenAI-compatible server, asked for data under a schema. */
@NullMarked
package dev.spate.llm;

import org.jspecify.annotations.NullMarked;
