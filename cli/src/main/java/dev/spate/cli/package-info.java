/** The spate command. */
@NullMarked
package dev.spate.cli;

import org.jspecify.annotations.NullMarked;
