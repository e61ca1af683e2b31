/** The views file, its views, and the records that they give. */
@NullMarked
package dev.spate.gateway.view;

import org.jspecify.annotations.NullMarked;
