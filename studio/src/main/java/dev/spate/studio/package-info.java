/** The server behind the studio's page, which is among this package's resources. */
@NullMarked
package dev.spate.studio;

import org.jspecify.annotations.NullMarked;
