package dev.spate.service.preview;

import dev.spate.generator.internal.preview.SourceOutline;
import java.io.Serializable;
import java.util.List;

/**
 * What a template is made of, and what it sends.
 *
 * @param start the time of its first event
 */
public record Preview(String start, List<SourceOutline> sources, List<Sample> topics)
    implements Serializable {
  /**
   * The first few of a topic's {@code sampled} records, and the fields of them all.
   *
   * @param moreFields how many fields are left out
   */
  public record Sample(
      String name,
      int sampled,
      long tombstones,
      List<RecordText> records,
      List<Field> fields,
      int moreFields)
      implements Serializable {}

  /**
   * One field's values in a sample.
   *
   * @param name its path, as in {@code items[].sku}
   * @param nulls the percentage of its places in which it is null or left out, or a dash
   * @param values its range, or its commonest values with their shares
   * @param histogram counts in equal steps over its range, or else of its commonest values if any
   *     are common
   */
  public record Field(
      String name, String type, String nulls, int distinct, String values, List<Integer> histogram)
      implements Serializable {}
}
