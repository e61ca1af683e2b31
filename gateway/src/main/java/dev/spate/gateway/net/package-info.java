/** Ports, connections, TLS and logins. */
@NullMarked
package dev.spate.gateway.net;

import org.jspecify.annotations.NullMarked;
