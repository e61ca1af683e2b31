/** What a template is made of and what it sends, without running it to its end. */
@NullMarked
package dev.spate.generator.internal.preview;

import org.jspecify.annotations.NullMarked;
