/** spate's services as the tools of a Model Context Protocol server. */
@NullMarked
package dev.spate.mcp;

import org.jspecify.annotations.NullMarked;
