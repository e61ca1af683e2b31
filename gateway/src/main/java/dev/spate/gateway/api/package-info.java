/** What the gateway does with each type of request. */
@NullMarked
package dev.spate.gateway.api;

import org.jspecify.annotations.NullMarked;
