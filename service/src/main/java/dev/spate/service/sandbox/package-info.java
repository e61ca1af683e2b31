/** The services as a server offers them: within one folder, and cut off at a limit. */
@NullMarked
package dev.spate.service.sandbox;

import org.jspecify.annotations.NullMarked;
