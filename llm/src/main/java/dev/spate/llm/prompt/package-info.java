/** Compiles a prompt to a template, or has the model write its events. */
@NullMarked
package dev.spate.llm.prompt;

import org.jspecify.annotations.NullMarked;
