/** A sample of a template's events, summarised for reading. */
@NullMarked
package dev.spate.service.preview;

import org.jspecify.annotations.NullMarked;
