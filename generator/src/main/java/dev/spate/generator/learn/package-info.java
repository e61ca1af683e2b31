/**
 * Writes a template from sample events or a schema. {@link dev.spate.generator.learn.Learn} makes a
 * {@link dev.spate.generator.learn.Draft}, which is a model of fields and generators and can print
 * itself as YAML.
 */
@NullMarked
package dev.spate.generator.learn;

import org.jspecify.annotations.NullMarked;
