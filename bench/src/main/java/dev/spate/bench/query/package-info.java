/** Followed queries in processes of their own, and the answers that they must give. */
@NullMarked
package dev.spate.bench.query;

import org.jspecify.annotations.NullMarked;
