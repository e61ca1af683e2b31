/** Apache Kafka in process, and the JUnit extension. */
@NullMarked
package dev.spate.broker;

import org.jspecify.annotations.NullMarked;
